import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { loadScript } from '../../mock-llm/index.ts'
import { isScriptPath, type RealModel, recordedModelOf } from '../../mock-llm/internal.ts'
import type { PlannedAgent } from '../core/extension.ts'
import type { TroupeInternals } from '../core/internals.ts'
import type { AgentOptions } from '../core/types.ts'
import { isInside } from '../sandbox/files.ts'

/** The process does not depend on these. Any other option, including one that is added later, is compared. */
const IGNORED_OPTIONS: readonly string[] = [
  'script',
  'handlers',
  'permissions',
  'after',
  'prebootRestarts',
  'allowUnscripted',
  'allowUnusedSteps',
  'allowInvalidTools',
  'allowExit',
  'allowErrors',
  'allowRefusedNetwork',
] satisfies (keyof AgentOptions)[]

const HIDDEN = /(^|\/)\./

const identities = new WeakMap<object, number>()
let count = 0

/** A hash that is equal for two agents that would start the same process. */
export function fingerprintOf(
  { options: { baseDir, strict } }: TroupeInternals,
  agent: PlannedAgent,
  model?: RealModel,
): string {
  const { host, files = {}, cwd: _cwd, ...rest } = agent.options
  const { cwd } = agent.context
  const bootFiles = Object.entries(files).filter(([name]) => {
    const path = relative(cwd, resolve(cwd, name)).replaceAll(sep, '/')
    return HIDDEN.test(path) || host.reuse?.bootFiles?.test(path)
  })
  const own = Object.fromEntries(
    Object.entries(rest).filter(([name, value]) => !IGNORED_OPTIONS.includes(name) && value !== undefined),
  )
  const program = [host.name, host.env, host.reuse?.options, host.locate?.()]
  const facts = describe([baseDir, strict, cwd, program, model, own, Object.fromEntries(bootFiles)], [])
  return createHash('sha256').update(facts).digest('hex')
}

/** The model that a script was recorded with, which the host is set up for. The mock reports a file that does not load. */
export async function modelOfScript({ options: { script } }: PlannedAgent): Promise<RealModel | undefined> {
  return recordedModelOf(isScriptPath(script) ? await loadScript(script).catch(() => []) : script)
}

/** Changes when a file that the process has loaded is written again. */
export function stampOf(path: string, home: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false })
  // A test may have rewritten the files of a folder in the home without changing the folder's time. A symbol equals nothing.
  if (!stats || (stats.isDirectory() && isInside(home, path))) return Symbol('unknown')
  return `${stats.ino}/${stats.size}/${stats.mtimeMs}`
}

function describe(value: unknown, parents: readonly unknown[]): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (Object(value) !== value) return String(value)
  if (value instanceof RegExp) return String(value)
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64')
  const { href } = value as { href?: unknown }
  const prototype = Object.getPrototypeOf(value)
  const isPlain = Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null
  if (!isPlain && typeof href === 'string') return `<${href}>`
  if (!isPlain || parents.includes(value)) return `#${identityOf(value as object)}`
  const entries = Object.entries(value as object).map(
    ([key, item]) => `${JSON.stringify(key)}:${describe(item, [...parents, value])}`,
  )
  return `{${entries.sort()}}`
}

function identityOf(object: object): number {
  if (!identities.has(object)) identities.set(object, ++count)
  return identities.get(object) as number
}
