import * as fc from 'fast-check'
import { FaultState } from './fault-state.ts'
import type { Step } from './types.ts'
import type { StepChoices } from './validate.ts'

const RANGE = 1_000_000

type Weighted<T> = readonly (readonly [weight: number, value: T])[]

/**
 * Sequences of steps. Subtle bugs need several things to happen to one agent, so each sequence has a victim that gets
 * most faults and messages, and may leave out a kind of fault so that the others come more often.
 */
export function sequences(choices: StepChoices, length: number): fc.Arbitrary<Step[]> {
  const share = fc.nat(RANGE - 1).map((n) => n / RANGE)
  const dice = fc.record({ group: share, move: share, rush: share })
  const character = fc.record({
    victim: fc.constantFrom(...choices.agents),
    faults: fc.subarray([...choices.faults], { minLength: Math.ceil(choices.faults.length * 0.8) }),
    rolls: fc.array(dice, { minLength: length, maxLength: length }),
  })
  return fc.noBias(character).map(({ victim, faults, rolls }) => {
    const faultState = new FaultState(choices.helpers)
    let last: Step | undefined
    return rolls.flatMap((roll, index) => {
      const groups = moves({ ...choices, faults }, faultState, victim, `m${index + 1}`, last)
        .map(([weight, group]) => [weight, group.filter(([, step]) => faultState.allows(step))] as const)
        .filter(([, group]) => group.length > 0)
      const step = pick(pick(groups, roll.group) ?? [], roll.move)
      if (!step) return []
      faultState.apply(step)
      last = step
      return roll.rush < 0.2 ? { ...step, rush: true } : step
    })
  })
}

function moves(
  choices: StepChoices,
  faultState: FaultState,
  victim: string,
  text: string,
  last?: Step,
): Weighted<Weighted<Step>> {
  const { agents, helpers, faults, operations } = choices
  const focus = (name: string): number => (name === victim ? 4 : 1)
  const on = (names: readonly string[], actions: readonly string[]): Weighted<Step> =>
    names.flatMap((name) =>
      actions.map((action) => [focus(name) * faultWeight(faultState, action, name), { do: action, on: name }] as const),
    )
  const calls = operations.flatMap((action) =>
    agents.flatMap((agent) =>
      agents
        .filter((peer) => peer !== agent)
        .map((peer) => {
          // An ask to an agent that is down has little to show.
          const trouble =
            action === 'ask' ? (faultState.down.has(peer) ? 0.2 : 1) : faultState.isDisturbed(peer) ? 2 : 1
          return [focus(peer) * trouble, { do: action, on: agent, peer, text }] as const
        }),
    ),
  )
  const replies = faultState.asks.map(
    (ask, index) => [index + 1, { do: 'reply', on: ask.peer as string, peer: ask.on, text, ask: ask.text }] as const,
  )
  const helperFaults = faults.filter((kind) => kind === 'kill' || kind === 'freeze')
  const running = agents.filter((name) => !faultState.down.has(name))
  return [
    // Calls take milliseconds, and most faults a boot.
    [8, calls],
    // The same again, since a plugin has to tell two of a kind apart.
    [3, last && operations.includes(last.do) ? [[1, { ...last, text }]] : []],
    [choices.canReply ? 1 : 0, replies],
    [2, on(running, faults)],
    [1, [...on([...faultState.down], ['restart']), ...on(agents, ['thaw'])]],
    [0.3, on(agents, ['release'])],
    [0.8, on(helpers, helperFaults)],
    [
      2.5,
      on(
        helpers.filter((name) => faultState.frozen.has(name)),
        ['thaw', ...helperFaults],
      ),
    ],
  ]
}

// Messages pile up for an agent that is held or frozen, so a crash then shows most. A plain restart shows least.
function faultWeight(faultState: FaultState, action: string, name: string): number {
  if (action === 'hold') return 3
  if (action === 'restart') return faultState.down.has(name) ? 1 : 0.4
  const isStalled = faultState.held.has(name) || faultState.frozen.has(name)
  return (action === 'kill' || action === 'stop') && isStalled ? 3 : 1
}

function pick<T>(choices: Weighted<T>, share: number): T | undefined {
  let left = share * choices.reduce((sum, [weight]) => sum + weight, 0)
  return choices.find(([weight]) => {
    left -= weight
    return left < 0
  })?.[1]
}
