// The faults that a user writes.
import { aBoolean, aFunction, arrayOf, aString, checkOptions, oneOf } from '../../base/options.ts'
import type { Agent, Helper } from '../../core/types.ts'
import type { FaultDefinition, FaultTarget, Step, System } from './definition.ts'
import { kill } from './signals.ts'

export interface FaultInput {
  /** The name of the agent or the helper that is hit. */
  on: string
  /** Set if that is an agent. */
  agent?: Agent
  /** Set if that is a helper. */
  helper?: Helper
  agents: Readonly<Record<string, Agent>>
  /** The run's scratch home. */
  home: string
}

/**
 * A fault of your own. Its step is `{ do: name, on }`.
 *
 * @example
 * const wipe: Fault = { name: 'wipe', afterKill: true, inject: ({ home, on }) => rm(join(home, 'cache', on)) }
 */
export interface Fault {
  name: string
  /** The agents and helpers that it can hit. Default: every agent. */
  on?: readonly string[]
  /** The process is killed first. An agent then stays down until it is restarted. */
  afterKill?: boolean
  inject(input: FaultInput): unknown
  /** Makes it a fault that lasts until the step `undo-<name>`, or the end of the run. Messages may be stuck meanwhile. */
  undo?(input: FaultInput): unknown
}

export function defineOwnFault(fault: Fault, { agents = {}, helpers = {} }: System): FaultDefinition {
  const names = [...Object.keys(agents), ...Object.keys(helpers)]
  checkOptions(`The fault '${fault.name}'`, fault, {
    name: aString,
    on: arrayOf(names.join(', '), oneOf(...names)[1]),
    afterKill: aBoolean,
    inject: aFunction,
    undo: aFunction,
  })
  if (!fault.name || !fault.inject) throw new TypeError('A fault of your own needs a `name` and an `inject` function.')
  const { name, on: targets = Object.keys(agents), afterKill } = fault
  const cure = `undo-${name}`
  const call = async (method: 'inject' | 'undo', target: FaultTarget, { on }: Step): Promise<void> => {
    const { troupe, agents, agent, helper, record } = target
    const input: FaultInput = { on, agent, helper, agents, home: troupe.home }
    record(method === 'inject' ? name : cure)
    try {
      await fault[method]?.(input)
    } catch (cause) {
      throw new Error(`The ${method} function of the fault '${name}' threw on ${on}: ${cause}`, { cause })
    }
  }
  return {
    on: 'both',
    refusal: (_system, on) => (targets.includes(on) ? undefined : `its \`on\` has only ${targets.join(', ')}`),
    leaves: afterKill ? 'down' : undefined,
    async inject(target, step) {
      if (afterKill && !(await kill.inject(target, step))) return false
      return call('inject', target, step)
    },
    lasting: fault.undo && {
      cure,
      stalls: true,
      outlivesProcess: true,
      undo: (target, step) => call('undo', target, step),
    },
  }
}
