// The faults of a helper's start, of connections and of the clock. Each needs `troupe.intercept()`.
// From the module and not the globals, which a test's fake timers replace.
import { setTimeout } from 'node:timers/promises'
import { oneOf, type Rule } from '../../../base/options.ts'
import { type TroupeInternals, troupeInternals } from '../../../core/internals.ts'
import type { Troupe } from '../../../core/types.ts'
import { armFailedStart } from '../../../faults/armed-faults.ts'
import { cutConnections, setConditions } from '../../../faults/connection-faults.ts'
import { hostRefusal, needIntercepted, needInterceptedHelper } from '../../../faults/intercepted.ts'
import { DescriptionError } from '../description-error.ts'
import type { Step, System } from '../types.ts'
import type { FaultDefinition, FaultTarget, StepsSoFar } from './definition.ts'
import { kill } from './process.ts'

const DELAY_MS = 1000
const HOUR_MS = 3_600_000
const IN_FLIGHT_MS = 50

export const internalsOf = ({ troupe }: FaultTarget): TroupeInternals => troupeInternals(troupe) as TroupeInternals

export function intercepting(what: Parameters<Troupe['intercept']>[0]): FaultDefinition['prepare'] {
  return async (troupe) => void troupe.intercept(what)
}

/** A fault that cannot work on this system is a mistake in the test, and no finding. */
export async function orDescriptionError<T>({ do: name, on }: Step, work: () => Promise<T>): Promise<T> {
  return work().catch((cause: Error) => {
    throw new DescriptionError(`The fault '${name}' cannot hit ${on}. ${cause.message}`, { cause })
  })
}

/** The helper is killed, and its next start fails. */
export const failStart: FaultDefinition = {
  on: 'helpers',
  leaves: 'down',
  weight: () => 1.5,
  prepare: intercepting('helpers'),
  async inject(target, step) {
    const troupe = internalsOf(target)
    troupe.interception.readReports()
    // A second failure in a row would be a harder fault than the step says.
    if (troupe.interception.instructions.failedStarts.some(({ helper }) => helper === step.on)) return false
    const armed = await armFailedStart(troupe, step.on)
    return (await kill.inject(target, step)) || !armed.disarm()
  },
}

const onConnection = {
  on: 'agents',
  fields: ({ helpers = {} }) => ({ helper: oneOf(...Object.keys(helpers)) }),
  variants: ({ helpers = {} }) => Object.keys(helpers).map((helper) => ({ helper })),
  refusal: ({ helpers = {} }) => (Object.keys(helpers).length === 0 ? 'it needs `helpers`' : undefined),
  prepare: intercepting('connections'),
} satisfies Partial<FaultDefinition>

const healed = {
  cure: 'heal',
  outlivesProcess: true,
  undo: (target, step) => setConditions(internalsOf(target), 'heal', { ...linkOf(step), delay: 0, split: false }),
} satisfies FaultDefinition['lasting']

export const cut: FaultDefinition = {
  ...onConnection,
  // A cut shows most while data is on its way.
  weight: (state, { on }) => (hasDelayedMail(state, on) ? 40 : 0.7),
  async inject(target, step) {
    const troupe = await checkLink(target, step)
    // No step waits for its effects during a delay. This lets them reach the connection, so that a replay cuts off the same data.
    if (troupe.interception.instructions.links.length > 0) await setTimeout(IN_FLIGHT_MS)
    const spec = { headline: () => `The connection of ${step.on} to ${step.helper} did not close` }
    return troupe.wait({ ...spec, timeout: target.system.timeout }, (signal) =>
      cutConnections(troupe, linkOf(step), signal),
    )
  },
}

export const delay: FaultDefinition = {
  ...onConnection,
  weight: () => 5,
  inject: async (target, step) =>
    setConditions(await checkLink(target, step), 'delay', { ...linkOf(step), delay: DELAY_MS }),
  lasting: { ...healed, stalls: true },
}

export const split: FaultDefinition = {
  ...onConnection,
  inject: async (target, step) =>
    setConditions(await checkLink(target, step), 'split', { ...linkOf(step), split: true }),
  // A later fault often ends the connection, and hides what the split did.
  weight: ({ isCalm }) => (isCalm ? 8 : 0.5),
  lasting: healed,
}

const aJump: Rule = ['a whole number of milliseconds but 0', (value) => Number.isSafeInteger(value) && value !== 0]

export const jumpClock: FaultDefinition = {
  on: 'machine',
  fields: () => ({ ms: aJump }),
  variants: () => [{ ms: HOUR_MS }, { ms: -HOUR_MS }],
  refusal: ({ agents }: System) => Object.values(agents).flatMap(({ host }) => hostRefusal(host, 'clock') ?? [])[0],
  // Time matters to mail that waits.
  weight(state) {
    const away = new Map(
      state.earlier.flatMap((step) => (step.peer || state.stateOf(step.on) === 'up' ? [] : [[step.on, step]])),
    )
    return [...away.values()].some((step) => hasMailSince(state, step)) ? 25 : 1
  },
  prepare: intercepting('clock'),
  inject: ({ troupe }, step) => orDescriptionError(step, () => troupe.jumpClock(step.ms as number)),
}

/** Whether a delay is holding back a message for this agent. */
function hasDelayedMail(state: StepsSoFar, agent: string): boolean {
  const delayed = state.lasting.find((step) => step.do === 'delay' && step.on === agent)
  return delayed !== undefined && state.stateOf(agent) !== 'down' && hasMailSince(state, delayed)
}

/** Whether a message has been sent, since this step, to the agent that it hit. */
function hasMailSince({ earlier }: StepsSoFar, fault: Step): boolean {
  return earlier.slice(earlier.lastIndexOf(fault)).some((step) => step.peer === fault.on && step.do !== 'ask')
}

function linkOf({ helper, on }: Step): { helper: string; agent: string } {
  return { helper: helper as string, agent: on }
}

function checkLink(target: FaultTarget, step: Step): Promise<TroupeInternals> {
  const troupe = internalsOf(target)
  return orDescriptionError(step, async () => {
    needIntercepted(troupe, step.on, 'connections')
    await needInterceptedHelper(troupe, step.helper as string)
    return troupe
  })
}
