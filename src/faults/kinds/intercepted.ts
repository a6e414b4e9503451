// The faults of a helper's start, of connections and of the clock. Each needs `troupe.intercept()`.
// From the module and not the globals, which a test's fake timers replace.
import { setTimeout } from 'node:timers/promises'
import { oneOf, type Rule } from '../../base/options.ts'
import { type TroupeInternals, troupeInternals } from '../../core/internals.ts'
import { armFailedStart } from '../intercept/armed.ts'
import { hostRefusal, needIntercepted, needInterceptedHelper } from '../intercept/checks.ts'
import { cutConnections, setConditions } from '../intercept/connections.ts'
import { interceptionOf } from '../intercept/interception.ts'
import { CannotInject, type FaultDefinition, type FaultTarget, type Step, type StepsSoFar } from './definition.ts'
import { kill } from './signals.ts'

const DELAY_MS = 1000
const HOUR_MS = 3_600_000
const IN_FLIGHT_MS = 50

export const internalsOf = ({ troupe }: FaultTarget): TroupeInternals => troupeInternals(troupe) as TroupeInternals

export async function orCannotInject<T>({ do: name, on }: Step, work: () => Promise<T>): Promise<T> {
  return work().catch((cause: Error) => {
    throw new CannotInject(`The fault '${name}' cannot hit ${on}. ${cause.message}`, { cause })
  })
}

/** The helper is killed, and its next start fails. */
export const failStart: FaultDefinition = {
  on: 'helpers',
  leaves: 'down',
  weight: () => 1.5,
  needs: 'helpers',
  async inject(target, step) {
    const troupe = internalsOf(target)
    interceptionOf(troupe).readReports()
    // An earlier step's failure is still armed. A second one would make two starts fail in a row.
    if (interceptionOf(troupe).instructions.failedStarts.some(({ helper }) => helper === step.on)) return false
    const armed = await armFailedStart(troupe, step.on)
    return (await kill.inject(target, step)) || !armed.disarm()
  },
}

const onConnection = {
  on: 'agents',
  fields: ({ helpers = {} }) => ({ helper: oneOf(...Object.keys(helpers)) }),
  variants: ({ helpers = {} }) => Object.keys(helpers).map((helper) => ({ helper })),
  refusal: ({ helpers = {} }) => (Object.keys(helpers).length === 0 ? 'it needs `helpers`' : undefined),
  needs: 'connections',
} satisfies Partial<FaultDefinition>

const healed = {
  cure: 'heal',
  outlivesProcess: true,
  undo: (target, step) => setConditions(internalsOf(target), 'heal', { ...linkOf(step), delay: 0, split: false }),
} satisfies FaultDefinition['lasting']

export const cut: FaultDefinition = {
  ...onConnection,
  // Prefer cuts while data is on its way.
  weight: (state, { on }) => (hasDelayedMessage(state, on) ? 40 : 0.7),
  async inject(target, step) {
    const troupe = await checkLink(target, step)
    // During a delay, steps do not wait for their effects. The pause lets their data reach the connection, so that a
    // replay cuts off the same data.
    if (interceptionOf(troupe).instructions.links.length > 0) await setTimeout(IN_FLIGHT_MS)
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
  // Prefer splits while no other fault lasts, because one that ends the connection hides what the split did.
  weight: ({ isCalm }) => (isCalm ? 8 : 0.5),
  lasting: healed,
}

const aJump: Rule = ['a whole number of milliseconds but 0', (value) => Number.isSafeInteger(value) && value !== 0]

export const jumpClock: FaultDefinition = {
  on: 'machine',
  fields: () => ({ ms: aJump }),
  variants: () => [{ ms: HOUR_MS }, { ms: -HOUR_MS }],
  refusal: ({ agents }) => Object.values(agents).flatMap(({ host }) => hostRefusal(host, 'clock') ?? [])[0],
  // Prefer clock jumps while messages are queued.
  weight(state) {
    const away = new Map(
      state.earlier.flatMap((step) => (step.peer || state.stateOf(step.on) === 'up' ? [] : [[step.on, step]])),
    )
    return [...away.values()].some((step) => hasMessageSince(state, step)) ? 25 : 1
  },
  needs: 'clock',
  inject: ({ troupe }, step) => orCannotInject(step, () => troupe.jumpClock(step.ms as number)),
}

/** Whether a delay is holding back a message for this agent. */
function hasDelayedMessage(state: StepsSoFar, agent: string): boolean {
  const delayed = state.lasting.find((step) => step.do === 'delay' && step.on === agent)
  return delayed !== undefined && state.stateOf(agent) !== 'down' && hasMessageSince(state, delayed)
}

/** Whether a message has been sent, since this step, to the agent that it hit. */
function hasMessageSince({ earlier }: StepsSoFar, fault: Step): boolean {
  return earlier.slice(earlier.lastIndexOf(fault)).some((step) => step.peer === fault.on && step.do !== 'ask')
}

function linkOf({ helper, on }: Step): { helper: string; agent: string } {
  return { helper: helper as string, agent: on }
}

function checkLink(target: FaultTarget, step: Step): Promise<TroupeInternals> {
  const troupe = internalsOf(target)
  return orCannotInject(step, async () => {
    needIntercepted(troupe, step.on, 'connections')
    await needInterceptedHelper(troupe, step.helper as string)
    return troupe
  })
}
