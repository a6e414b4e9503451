import * as fc from 'fast-check'
import type { FaultState } from './fault-state.ts'
import type { Plan } from './plan.ts'
import { Situations } from './situations.ts'
import type { Step } from './types.ts'

const RANGE = 1_000_000
/** The weight of the steps that reach a new situation, beside the groups in `moves`. */
const STEERING = 8
const DRAFTS = 6

type Weighted<T> = readonly (readonly [weight: number, value: T])[]

/**
 * Sequences of steps. Drafting one takes milliseconds and playing it seconds, so several are drafted and the one
 * that reaches the most situations is kept. Earlier runs are not considered, so the seed alone decides the steps.
 */
export function sequences(plan: Plan, length: number): fc.Arbitrary<Step[]> {
  return fc
    .array(drafts(plan, length), { minLength: DRAFTS, maxLength: DRAFTS })
    .map((all) => all.reduce((best, each) => (each.reached.size > best.reached.size ? each : best)).state.earlier)
}

/**
 * Subtle bugs need several things to happen to one agent, so each draft has a victim that gets most faults and messages,
 * and may leave out a kind of fault so that the others come more often. A step that reaches a new situation is preferred.
 */
function drafts(plan: Plan, length: number): fc.Arbitrary<Situations> {
  const share = fc.nat(RANGE - 1).map((n) => n / RANGE)
  const dice = fc.record({ group: share, move: share, rush: share })
  const choices = fc.record({
    victim: fc.constantFrom(...plan.agents),
    faults: fc.subarray([...plan.chosenFaults], { minLength: Math.ceil(plan.chosenFaults.length * 0.8) }),
    rolls: fc.array(dice, { minLength: length, maxLength: length }),
  })
  return fc.noBias(choices).map(({ victim, faults, rolls }) => {
    const situations = new Situations(plan)
    const faultState = situations.state
    const faultSteps = faults.flatMap((name) => plan.stepsOf(name))
    let last: Step | undefined
    for (const [index, roll] of rolls.entries()) {
      const groups = moves(faultSteps, faultState, victim, `m${index + 1}`, last).map(
        ([weight, group]) => [weight, group.filter(([, step]) => faultState.allows(step))] as const,
      )
      const novel = groups.flatMap(([, group]) => group.filter(([, step]) => situations.isNew(step)))
      const steered = [...groups, [STEERING, novel] as const].filter(([, group]) => group.length > 0)
      const step = pick(pick(steered, roll.group) ?? [], roll.move)
      if (!step) continue
      // Copy the step, since shrinking tells equal steps apart by their identity.
      situations.apply({ ...step, ...(roll.rush < 0.2 && { rush: true }) })
      last = step
    }
    return situations
  })
}

function moves(
  faultSteps: readonly Step[],
  faultState: FaultState,
  victim: string,
  text: string,
  last?: Step,
): Weighted<Weighted<Step>> {
  const { agents, helpers, faults, operations, canReply, canCollect } = faultState.plan
  const victimWeight = (name: string): number => (name === victim ? 4 : 1)
  // A fault with several variants comes no more often than one with a single step.
  const variants = (step: Step): number =>
    faultSteps.filter((each) => each.do === step.do && each.on === step.on).length
  const weighted = (steps: readonly Step[]): Weighted<Step> =>
    steps.map((step) => [
      (victimWeight(step.on) * (faults.get(step.do)?.weight?.(faultState, step) ?? 1)) / (variants(step) || 1),
      step,
    ])
  const on = (names: readonly string[]): Weighted<Step> =>
    weighted(faultSteps.filter((step) => names.includes(step.on)))
  const cures = (test: (step: Step) => boolean): Weighted<Step> =>
    weighted(faultState.lasting.filter(test).map((step) => faultState.cureOf(step)))
  const calls = operations.flatMap((action) =>
    agents.flatMap((agent) =>
      agents
        .filter((peer) => peer !== agent)
        .map((peer) => {
          // Prefer sends to a disturbed peer. Avoid asks to one that is down, which just fail.
          const interest =
            action === 'ask' ? (faultState.down.has(peer) ? 0.2 : 1) : faultState.isDisturbed(peer) ? 2 : 1
          return [victimWeight(peer) * interest, { do: action, on: agent, peer, text }] as const
        }),
    ),
  )
  // Replies get a high weight, because they compete with many calls and the next step may end their ask.
  const replies = faultState.asks.map(
    (ask, index) =>
      [20 * (index + 1), { do: 'reply', on: ask.peer as string, peer: ask.on, text, ask: ask.text }] as const,
  )
  const restarts = [...faultState.down].map((name) => [victimWeight(name), { do: 'restart', on: name }] as const)
  const frozenHelpers = helpers.filter((name) => faultState.frozen.has(name))
  const running = agents.filter((name) => !faultState.down.has(name))
  return [
    // Prefer calls, which take milliseconds. Most faults cost a boot.
    [8, calls],
    // Repeat the last operation, to test that the plugin keeps two similar messages apart.
    [3, last && operations.includes(last.do) ? [[1, { ...last, text }]] : []],
    [1, canReply ? replies : []],
    [3, canCollect ? agents.map((name) => [victimWeight(name), { do: 'collect', on: name }] as const) : []],
    [2, on([...new Set([...running, 'machine'])])],
    [1, [...restarts, ...cures((step) => step.do === 'freeze' && agents.includes(step.on))]],
    [0.3, cures((step) => step.do === 'hold')],
    [0.8, on(helpers)],
    [2.5, [...cures((step) => step.do === 'freeze' && helpers.includes(step.on)), ...on(frozenHelpers)]],
    [1.5, cures((step) => step.do !== 'freeze' && step.do !== 'hold')],
  ]
}

function pick<T>(choices: Weighted<T>, share: number): T | undefined {
  let left = share * choices.reduce((sum, [weight]) => sum + weight, 0)
  return choices.find(([weight]) => {
    left -= weight
    return left < 0
  })?.[1]
}
