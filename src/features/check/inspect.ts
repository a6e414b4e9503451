// The faults that no host reports and no run shows, because the host passes over them in silence.
import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { type Fault, PART_WORDS, readPlugin } from '../../hosts/folder.ts'
import type { Delivery } from './delivery.ts'
import { isRegExp, isToolHook, matchesAll, takes } from './hook-matchers.ts'
import type { Part, Subject } from './subjects.ts'

const IN_PLUGIN = /\$\{?\w*(?:PLUGIN_ROOT|extensionPath)\}?["']?(?:\/|\$\{\/\})([\w./@-]*\w)/g
const IN_SKILL = /(?<![\w./-])[\w.-]+(?:\/[\w.-]+)*\.\w+/g

/** Parts that lie beside the manifest, in a folder such as `.claude-plugin`. */
export function findMisplaced({ host: { layout } }: Subject, root: string, parts: readonly Part[]): Fault[] {
  const folder = join(root, dirname(layout?.manifests[0] ?? '.'))
  if (!layout || folder === root) return []
  const hooks = { usual: existsSync(join(folder, 'hooks.json')) ? 'hooks.json' : layout.hooks?.usual }
  return readPlugin(folder, { ...layout, manifests: [], hooks })
    .parts.filter(({ kind, name }) => !parts.some((part) => part.kind === kind && part.name === name))
    .map(({ kind, file }) => ({
      file,
      text: `The host looks for no ${PART_WORDS[kind]} in ${basename(folder)}. Move it to ${layout[kind]?.usual}.`,
    }))
}

/** A file that the part names, and that its author has and its users do not. */
export function findLeftOut(part: Part, { path }: Subject, root: string, delivery: Delivery): string | undefined {
  const isDocument = /\.(md|toml)$/.test(part.file)
  const text =
    isDocument && !part.fault ? readFileSync(part.file, 'utf8') : JSON.stringify(part.fields).replaceAll('\\"', '"')
  const own = join(path, relative(root, dirname(part.file)))
  const named = [
    ...[...text.matchAll(IN_PLUGIN)].map(([, file = '']) => resolve(path, file)),
    ...(part.kind === 'skills' && own !== path ? (text.match(IN_SKILL) ?? []).map((file) => resolve(own, file)) : []),
  ]
  const lost = named.find((file) => !relative(path, file).startsWith('..') && delivery.leavesOut(file))
  return lost && delivery.explain(lost)
}

/** Why a hook that has not run never could. */
export function whyDead(hook: Part, root: string, tools: LlmRequest['tools']): string | undefined {
  const { command = '', matcher = '', fields } = hook
  const line = [command, fields.args ?? []].flat().join(' ')
  // A line with operators may test for the file, or create it.
  const scripts = /[|&;>]/.test(line) ? [] : [...line.matchAll(IN_PLUGIN)].map(([, file = '']) => file)
  const missing = scripts.find((file) => /\.([cm]?[jt]s|sh|py)$/.test(file) && !existsSync(join(root, file)))
  if (missing) return `Its ${hook.name} hook runs ${missing}, which does not exist.`
  if (!isToolHook(hook) || matchesAll(hook) || tools.some(({ name }) => takes(hook, name))) return undefined
  const headline = `The matcher '${matcher}' of its ${hook.name} hook matches no tool`
  if (!isRegExp(matcher)) return `${headline}, because it is no regular expression.`
  const words = matcher.split('|').map((word) => word.replace(/\(.*\)$/, '').toLowerCase())
  const meant = tools.find(({ name }) => words.includes(name.toLowerCase()))
  return meant && `${headline}. It is tried on the tool's name alone, which is ${meant.name}.`
}
