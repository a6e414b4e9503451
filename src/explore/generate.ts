import * as fc from 'fast-check'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'
import { World } from './world.ts'

const RANGE = 1_000_000

type Weighted<T> = readonly (readonly [weight: number, value: T])[]

/**
 * Sequences of steps. Subtle bugs need several things to happen to one agent, so each sequence has a victim that gets
 * most faults and messages, and may leave out a kind of fault so that the others come more often.
 */
export function sequences(plan: Plan, length: number): fc.Arbitrary<Step[]> {
  const share = fc.nat(RANGE - 1).map((n) => n / RANGE)
  const dice = fc.record({ group: share, move: share, rush: share })
  const character = fc.record({
    victim: fc.constantFrom(...plan.agents),
    faults: fc.subarray([...plan.faults], { minLength: Math.ceil(plan.faults.length * 0.8) }),
    rolls: fc.array(dice, { minLength: length, maxLength: length }),
  })
  return fc.noBias(character).map(({ victim, faults, rolls }) => {
    const world = new World(plan.helpers)
    let last: Step | undefined
    return rolls.flatMap((roll, index) => {
      const groups = moves({ ...plan, faults }, world, victim, `m${index + 1}`, last)
        .map(([weight, group]) => [weight, group.filter(([, step]) => world.allows(step))] as const)
        .filter(([, group]) => group.length > 0)
      const step = pick(pick(groups, roll.group) ?? [], roll.move)
      if (!step) return []
      world.apply(step)
      last = step
      return roll.rush < 0.2 ? { ...step, rush: true } : step
    })
  })
}

function moves(plan: Plan, world: World, victim: string, text: string, last?: Step): Weighted<Weighted<Step>> {
  const { agents, helpers, faults, operations } = plan
  const focus = (name: string): number => (name === victim ? 4 : 1)
  const on = (names: readonly string[], actions: readonly string[]): Weighted<Step> =>
    names.flatMap((name) =>
      actions.map((action) => [focus(name) * appeal(world, action, name), { do: action, on: name }] as const),
    )
  const calls = operations.flatMap((action) =>
    agents.flatMap((agent) =>
      agents
        .filter((peer) => peer !== agent)
        .map((peer) => {
          // An ask to an agent that is down has little to show.
          const trouble = action === 'ask' ? (world.down.has(peer) ? 0.2 : 1) : world.isDisturbed(peer) ? 2 : 1
          return [focus(peer) * trouble, { do: action, on: agent, peer, text }] as const
        }),
    ),
  )
  const replies = world.asks.map(
    (ask, index) => [index + 1, { do: 'reply', on: ask.peer as string, peer: ask.on, text, ask: ask.text }] as const,
  )
  const helperFaults = faults.filter((kind) => kind === 'kill' || kind === 'freeze')
  const running = agents.filter((name) => !world.down.has(name))
  return [
    // Calls take milliseconds, and most faults a boot.
    [8, calls],
    // The same again, since a plugin has to tell two of a kind apart.
    [3, last && operations.includes(last.do) ? [[1, { ...last, text }]] : []],
    [plan.canReply ? 1 : 0, replies],
    [2, on(running, faults)],
    [1, [...on([...world.down], ['restart']), ...on(agents, ['thaw'])]],
    [0.3, on(agents, ['release'])],
    [0.8, on(helpers, helperFaults)],
    [
      2.5,
      on(
        helpers.filter((name) => world.frozen.has(name)),
        ['thaw', ...helperFaults],
      ),
    ],
  ]
}

// Messages pile up behind a pause, which sets the stage for a crash. A plain restart costs a boot and shows the least.
function appeal(world: World, action: string, name: string): number {
  if (action === 'hold') return 3
  if (action === 'restart') return world.down.has(name) ? 1 : 0.4
  const isPaused = world.held.has(name) || world.frozen.has(name)
  return (action === 'kill' || action === 'stop') && isPaused ? 3 : 1
}

function pick<T>(choices: Weighted<T>, share: number): T | undefined {
  let left = share * choices.reduce((sum, [weight]) => sum + weight, 0)
  return choices.find(([weight]) => {
    left -= weight
    return left < 0
  })?.[1]
}
