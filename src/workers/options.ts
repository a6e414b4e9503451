import { checkCapability } from '../core/capabilities.ts'
import type { PlannedAgent } from '../core/extension.ts'
import type { AgentOptions } from '../core/types.ts'
import { checkMatch, countConditions } from './match.ts'

/** The `spawnedBy` of a worker that the test's own code starts. */
export const TEST = 'test'

/** The owner of the shims that the programs of `troupe.run()` find. No agent can have this name. */
export const PROGRAMS = '.programs'

const NOT_FOR_WORKERS = {
  after: 'its parent decides when it starts',
  args: 'its parent chooses its arguments. To recognise it by those, write match: { args }',
  prebootRestarts: 'its parent decides when it starts',
  permissions: 'its permission asks go to its parent',
  scenario: "it runs with its parent's arguments, and no scenario plugin",
}

/** Checks the options that one agent has, or must not have, as a worker. */
export function checkWorkerOptions(where: string, options: AgentOptions): void {
  const { host, spawnedBy, match } = options
  const refuse = (name: keyof AgentOptions, reason: string): void => {
    if (options[name] !== undefined) throw new TypeError(`${where} cannot take '${name}': ${reason}.`)
  }
  if (spawnedBy === undefined) {
    for (const name of ['match', 'allowNoLaunch'] as const)
      refuse(name, "it has no 'spawnedBy', so the troupe starts it")
    return
  }
  checkCapability(host, 'spawnedBy', host.worker !== undefined)
  if (process.platform === 'win32') throw new Error(`${where}: 'spawnedBy' needs exec(), which Windows does not have.`)
  for (const [name, reason] of Object.entries(NOT_FOR_WORKERS)) refuse(name as keyof AgentOptions, reason)
  if (spawnedBy !== TEST) {
    refuse('cwd', `${spawnedBy} chooses its working directory. To recognise it by that, write match: { cwd }`)
    refuse('files', `${spawnedBy} chooses its working directory. Give the files to ${spawnedBy}`)
  }
  if (match !== undefined) checkMatch(`${where}, match`, match)
}

type Agents = ReadonlyMap<string, { options: AgentOptions }>

/** Checks a new agent against the others. `all` has every agent of the troupe. */
export function checkParents(all: Agents, { name, options: own }: PlannedAgent): void {
  const { spawnedBy, host, match, after = [] } = own
  const awaited = [after].flat().find((other) => parentOf(all, other) !== undefined)
  if (awaited) throw new TypeError(`Agent '${name}' cannot start after '${awaited}', which only its parent starts.`)
  lineage(all, name)
  if (spawnedBy === undefined || spawnedBy === TEST || countConditions(match) > 0) return
  for (const [other, { options }] of all) {
    const isSibling = options.spawnedBy === spawnedBy && options.host.worker?.command === host.worker?.command
    if (other === name || !isSibling || countConditions(options.match) > 0) continue
    throw new TypeError(
      `Nothing tells '${name}' from '${other}' when ${spawnedBy} runs ${host.worker?.command}. ` +
        'Give them a match: { args, cwd, prompt }. Workers that are alike need only one entry.',
    )
  }
}

function parentOf(all: Agents, name: string): string | undefined {
  return all.get(name)?.options.spawnedBy
}

/** The agent, its parent, that one's parent and so on. The last is an agent that the troupe starts, or the test's worker. */
export function lineage(all: Agents, name: string): string[] {
  const names = [name]
  for (let parent = parentOf(all, name); parent !== undefined; parent = parentOf(all, parent)) {
    if (parent === TEST && all.has(TEST))
      throw new TypeError(`spawnedBy: '${TEST}' means the test itself. Give the agent '${TEST}' another name.`)
    if (parent === TEST) break
    if (names.includes(parent)) throw new TypeError(`'spawnedBy' goes in a circle: ${[...names, parent].join(' -> ')}.`)
    if (!all.has(parent))
      throw new TypeError(
        `Agent '${names.at(-1)}' is to be spawned by '${parent}', but the agents are: ${[...all.keys()].join(', ')}.`,
      )
    names.push(parent)
  }
  return names
}
