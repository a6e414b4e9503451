import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { HANDLERS, isScriptPath } from '../../../mock-llm/internal.ts'
import { formatValue } from '../../base/format.ts'
import { placeInHome } from '../../base/in-home.ts'
import { aBoolean, aDuration, anEnv, arrayOf, aString, checkOptions, type Rule } from '../../base/options.ts'
import { isUrl, pathText } from '../../base/url.ts'
import { isRecord } from '../../base/values.ts'
import { ownEnv } from '../../sandbox/env.ts'
import { isInside } from '../../sandbox/files.ts'
import { checkCapability } from '../capabilities.ts'
import { ALLOW_ERRORS, checkAllowErrors } from '../errors.ts'
import type { PlannedAgent } from '../extension.ts'
import type { Host } from '../host.ts'
import type { TroupeInternals } from '../internals.ts'
import type { AgentOptions } from '../types.ts'
import type { ScenarioSetup } from './scenario.ts'

export interface AgentSetup extends PlannedAgent {
  after: readonly string[]
  scenario?: ScenarioSetup
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,47}$/u

const isPath = (value: unknown): value is string | URL => typeof value === 'string' || isUrl(value)

const RULES: Record<keyof AgentOptions, Rule> = {
  host: ['a host, such as dsh()', (value) => isRecord(value) && typeof value.launch === 'function'],
  // The mock checks it, and says more.
  script: ['a script', () => true],
  live: ['an object such as { model }', isRecord],
  handlers: HANDLERS,
  scenario: [
    "a module's path, or { path, role?, timeout? }",
    (value) => isPath(value) || (isRecord(value) && isPath(value.path)),
  ],
  env: anEnv,
  args: arrayOf('strings', (item) => typeof item === 'string'),
  passEnv: arrayOf('exact names of variables', (name) => typeof name === 'string' && /^[^=*\s]+$/.test(name)),
  files: [
    'an object of file contents by path',
    (value) =>
      isRecord(value) && Object.values(value).every((item) => typeof item === 'string' || item instanceof Uint8Array),
  ],
  cwd: aString,
  spawnedBy: ["an agent's name, or 'test'", aString[1]],
  match: ['an object such as { args, cwd, prompt }', isRecord],
  allowNoLaunch: aBoolean,
  after: ["an agent's name, or an array of names", (value) => [value].flat().every((item) => typeof item === 'string')],
  permissions: [
    "'allow', 'deny' or a function",
    (value) => value === 'allow' || value === 'deny' || typeof value === 'function',
  ],
  prebootRestarts: ['a whole number', (value) => Number.isInteger(value) && (value as number) >= 0],
  allowUnscripted: aBoolean,
  allowUnusedSteps: aBoolean,
  allowInvalidTools: aBoolean,
  allowExit: aBoolean,
  allowErrors: ALLOW_ERRORS,
  allowRefusedNetwork: aBoolean,
}

/** Checks all that can be checked without a process. `taken` has the names of the troupe's agents so far. */
export function checkAgents(
  troupe: TroupeInternals,
  agents: unknown,
  taken: readonly string[],
  admit: (setups: readonly AgentSetup[]) => void,
): AgentSetup[] {
  if (!isRecord(agents) || Object.keys(agents).length === 0 || typeof (agents.host as Host)?.launch === 'function') {
    throw new TypeError('troupe.spawn() takes agents by name: troupe.spawn({ planner: { host, script } })')
  }
  const names = [...taken]
  for (const name of Object.keys(agents)) {
    checkName(name, names)
    names.push(name)
  }
  const setups = Object.entries(agents).map(([name, options]) => checkAgent(troupe, name, options as AgentOptions))
  checkOrder(setups, names)
  // Before the hosts are looked for: a live test that is skipped needs none.
  admit(setups)
  for (const host of new Set(setups.map(({ options }) => options.host))) host.locate?.()
  return setups
}

function checkName(name: string, taken: readonly string[]): void {
  if (!NAME.test(name)) {
    throw new TypeError(
      `${formatValue(name)} cannot be an agent's name, because names become folders. ` +
        "Use up to 48 letters, digits, '_', '-' and '.', starting with a letter or digit.",
    )
  }
  // Some file systems ignore case.
  const twin = taken.find((other) => other.toLowerCase() === name.toLowerCase())
  if (twin !== undefined) {
    throw new Error(
      `This troupe already has an agent named '${twin}'. Give '${name}' another name, or call ${twin}.restart().`,
    )
  }
}

function checkAgent(troupe: TroupeInternals, name: string, options: AgentOptions): AgentSetup {
  const where = `Agent '${name}'`
  checkOptions(where, options, RULES)
  checkAllowErrors(where, options)
  if (options.host === undefined) throw new TypeError(`${where} needs a host, such as { host: dsh() }.`)
  if (options.live !== undefined && options.script !== undefined)
    throw new TypeError(`${where} has both 'script' and 'live'. Give it one of them.`)
  for (const reason of ignoredOptions(options)) troupe.warnings.refuseIfStrict(`${where}: ${reason} Leave it out.`)
  const { home } = troupe.sandbox
  const placed = placeInHome({ cwd: options.cwd, files: options.files, args: options.args, env: options.env }, home)
  const cwd = resolve(home, placed.cwd ?? join('work', name))
  if (!isInside(home, cwd)) throw new TypeError(`${where}: 'cwd' must lie in the scratch home, got '${options.cwd}'.`)
  const outside = Object.keys(placed.files ?? {}).find((path) => !isInside(home, resolve(cwd, path)))
  if (outside !== undefined) {
    throw new TypeError(`${where}: the file '${outside}' would lie outside the scratch home. Use a relative path.`)
  }
  const find = (path: string, what: string): string => {
    const found = findPath(pathText(path), what, troupe.options.baseDir)
    for (const extension of troupe.extensions) extension.onPath?.(found, name)
    return found
  }
  const env = { ...ownEnv(options.passEnv ?? []), ...placed.env }
  const userEnv = { ...placeInHome(options.host.env, home), ...env }
  const context = { name, home, cwd, dir: join(home, '.troupe', name), resolve: find, userArgs: placed.args, userEnv }
  const script = isScriptPath(options.script) ? find(String(options.script), 'script file') : options.script
  const setup = { name, context, options: { ...options, ...placed, script, env }, after: [options.after ?? []].flat() }
  if (options.scenario === undefined) return setup

  checkCapability(options.host, 'scenario')
  const given = isPath(options.scenario) ? { path: options.scenario } : options.scenario
  checkOptions(`${where}, scenario`, given, {
    path: ['a path', isPath],
    role: aString,
    timeout: aDuration,
    allowFailure: aBoolean,
  })
  const { path, role = name, timeout, allowFailure = false } = given
  return { ...setup, scenario: { file: find(String(path), 'scenario'), role, timeout, allowFailure } }
}

function* ignoredOptions({ host, prebootRestarts, permissions }: AgentOptions): Iterable<string> {
  if (prebootRestarts && !host.preboot)
    yield `'prebootRestarts' does nothing on ${host.name}, which cannot boot a restart ahead of time.`
  if (permissions !== undefined && host.unsupported?.permissions)
    yield `'permissions' does nothing on ${host.name}: ${host.unsupported.permissions}.`
}

function findPath(path: string, what: string, baseDir: string): string {
  const candidates = path.startsWith('file:')
    ? [fileURLToPath(path)]
    : [...new Set([resolve(baseDir, path), resolve(path)])]
  const found = candidates.find((candidate) => existsSync(candidate))
  if (found !== undefined) return found
  throw new Error(
    `The ${what} '${path}' does not exist. Correct the path, or build it first. Looked for ${candidates.join(' and ')}.`,
  )
}

function checkOrder(setups: readonly AgentSetup[], names: readonly string[]): void {
  const waitsFor = new Map(setups.map(({ context, after }) => [context.name, after]))
  const sound = new Set<string>()
  const visit = (name: string, path: readonly string[]): void => {
    if (path.includes(name))
      throw new Error(`'after' goes in a circle: ${[...path, name].join(' -> ')}. Remove one of them.`)
    if (!names.includes(name)) {
      throw new Error(`Agent '${path.at(-1)}' is to start after '${name}', but the agents are: ${names.join(', ')}.`)
    }
    if (sound.has(name)) return
    for (const other of waitsFor.get(name) ?? []) visit(other, [...path, name])
    sound.add(name)
  }
  for (const name of waitsFor.keys()) visit(name, [])
}
