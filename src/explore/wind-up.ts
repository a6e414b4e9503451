import { pause } from '../driver/rest.ts'
import { findViolations } from '../invariants/guarantees.ts'
import type { History } from '../invariants/history.ts'
import { observe } from '../invariants/observe.ts'
import { convergeRoster } from './converge.ts'
import { DEFAULT_TIMEOUT_MS } from './plan.ts'
import { needNone, type Player } from './player.ts'
import type { Step, System } from './types.ts'

/**
 * Ends every fault, answers every ask, and gives the plugin `patience` to keep its promises. Resolves with the history
 * to judge, and with whether only its roster is to be judged.
 */
export async function windUp(
  player: Player,
  system: System,
  patience: number,
): Promise<{ history: History; isRosterOnly?: boolean }> {
  const { cast, world } = player
  const cure = (action: string, names: Iterable<string>): Promise<unknown> =>
    Promise.all(
      [...names].map(async (on) => {
        await cast.strike({ do: action, on })
        world.apply({ do: action, on })
      }),
    )
  await cure('release', world.held)
  await cure('thaw', world.frozen)
  // The first look at the roster is while the dead are still dead.
  for (const isLast of world.down.size > 0 ? [false, true] : [true]) {
    if (isLast) await cure('restart', world.down)
    const history = await convergeRoster(player, system, patience)
    if (history) return { history, isRosterOnly: true }
  }

  const isDone = (history: History): boolean => {
    const violations = findViolations(history, system.guarantees)
    if (violations.some(({ isPending }) => !isPending)) return true
    answerNewest(player, system, history)
    return violations.length === 0 && unfinished(player).length === 0
  }
  const { subject } = cast
  for (let doubted: string | undefined; ; ) {
    const history = await player.until(isDone, patience)
    const [worst] = findViolations(history, system.guarantees)
    if (!worst) break
    // Not the claim, whose count of copies may grow for ever.
    const finding = `${worst.guarantee} ${worst.keys}`
    if (worst.isPending || finding === doubted) return { history }
    // The call that explains an arrival may not have been heard of yet.
    doubted = finding
    await player.sync()
  }
  needNone(unfinished(player))
  // A second copy of a message may still be in an inbox.
  const spec = { headline: () => 'The agents never came to rest', evidence: () => [subject.busy()] }
  await subject.stage.wait({ ...spec, timeout: system.timeout ?? DEFAULT_TIMEOUT_MS }, (signal) =>
    pause(subject.stage, new Map(subject.members.map((member) => [member.name, member])), signal),
  )
  return { history: await observe(subject) }
}

// One at a time, and the newest first: a plugin that takes asks for a queue would get away with the other order.
function answerNewest(player: Player, { operations }: System, { messages }: History): void {
  if (!operations.reply || [...player.running.keys()].some((step) => step.do === 'reply')) return
  // A reply among the faults may have been refused or cut off, and then the ask is right to stay open.
  const isAnswered = (key: string): boolean => {
    const text = player.answered.get(key)
    return text === `re-${key}` || messages.some((reply) => reply.key === text && reply.outcome === 'acknowledged')
  }
  const ask = messages.findLast(
    ({ kind, key, outcome, result, arrivals }) =>
      kind === 'ask' &&
      (outcome === 'open' || (outcome === 'acknowledged' && result?.delivers === undefined)) &&
      arrivals.length > 0 &&
      !isAnswered(key),
  )
  const on = ask?.arrivals[0]?.agent
  if (ask && on) player.reply(ask, { do: 'reply', on, peer: ask.from, text: `re-${ask.key}`, ask: ask.key })
}

// Whether an ask has to end is for the guarantee 'replies' to say.
function unfinished(player: Player): Step[] {
  return [...player.running.keys()].filter((step) => step.do !== 'ask')
}
