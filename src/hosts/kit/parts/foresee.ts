// A worker's host talks only to its caller, so nobody can ask it what it has loaded. This goes by the files alone.
import { join } from 'node:path'
import type { WorkerContext } from '../../../core/host.ts'
import { pluginFolders } from '../../kit/mcp/declared.ts'
import { explain } from './compare.ts'
import { type DeclaredPart, type Fault, readPlugin } from './declared.ts'
import { hasByteOrderMark, isFolder } from './files.ts'
import { isForAnotherHost } from './foreign-hooks.ts'
import { toErrors } from './index.ts'
import type { Layout } from './layout.ts'
import { findSkills, type SkillOptions } from './skills.ts'

/** Emits an error for each file that the host with this layout cannot load whole. */
export function reportDrops(
  context: WorkerContext,
  options: SkillOptions & { plugins?: readonly unknown[] },
  layout: Layout,
): void {
  // A host that loads skills only from a plugin has been given one with links to those of the option.
  const plugins = pluginFolders(options.plugins).filter(
    (path) => isFolder(path) && path !== join(context.launchDir, 'skills'),
  )
  const folders = [
    ...plugins.map((path) => readPlugin(context.resolve(path, 'plugin'), layout)),
    ...findSkills(context, options),
  ]
  const faults = folders.flatMap((folder): Fault[] => {
    const firsts = new Map(folder.parts.toReversed().map((part) => [`${part.kind} ${part.name}`, part]))
    const dropped = folder.parts.flatMap((part) => {
      const text = isForAnotherHost(part, folder, layout) ? undefined : whyDropped(part, firsts, layout)
      return text ? { file: part.file, text } : []
    })
    return [...folder.faults, ...dropped]
  })
  toErrors(faults).forEach(context.emit)
}

/** Why the host does not take the file of a skill, a command or a subagent. */
export function whyRefused({ kind, name, file, fields, fault }: DeclaredPart, layout: Layout): string | undefined {
  if (fault) return fault
  const { needs = [], names, refusesMark } = layout[kind] ?? {}
  const lacking = needs.find((field) => !fields[field])
  if (lacking) return `It has no \`${lacking}\` in its front matter.`
  if (names?.test(name) === false) return 'The host does not allow that name.'
  return refusesMark && hasByteOrderMark(file) ? 'It starts with a byte order mark.' : undefined
}

/** `firsts` has the first part of each kind and name. */
function whyDropped(part: DeclaredPart, firsts: Map<string, DeclaredPart>, layout: Layout): string | undefined {
  const { kind, name } = part
  if (kind === 'hooks') return layout.hookEvents?.includes(name) === false ? explain(part) : undefined
  if (kind === 'mcpServers') return undefined
  const refusal = whyRefused(part, layout)
  if (refusal) return explain({ ...part, fault: refusal })
  const command = kind === 'skills' && layout.commands?.areSkills && firsts.get(`commands ${name}`)
  const winner = command || firsts.get(`${kind} ${name}`)
  return winner === part ? undefined : explain(part, winner?.file)
}
