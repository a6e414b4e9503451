// A guarantee that had nothing to look at would always hold. This says what each must have seen.

import type { History, Message } from '../../messages/types.ts'
import { currentRosters, findWrongRosters } from './roster.ts'
import { isAccepted, orderedPairs } from './sends.ts'
import type { Guarantee } from './terms.ts'

const AN_ARRIVAL = {
  needs: 'a message that was sent and arrived',
  isMet: ({ messages }: History) => messages.some(hasArrived),
}

const MINIMUMS: Record<Guarantee, { needs: string; isMet(history: History): boolean }> = {
  delivery: {
    needs: 'a send or an ask that was acknowledged and arrived',
    isMet: ({ messages }) => messages.some((each) => isAccepted(each) && hasArrived(each)),
  },
  noDuplicates: AN_ARRIVAL,
  noPhantoms: AN_ARRIVAL,
  order: {
    needs: 'two sends with different keys from one agent to another, made one after the other, that both arrived',
    isMet: (history) => !orderedPairs(history).next().done,
  },
  replies: {
    needs: 'an ask that ended in its reply, or in an error after it arrived or its peer went down',
    isMet: (history) => history.messages.some((each) => each.kind === 'ask' && hasEnded(each, history)),
  },
  roster: {
    needs:
      'a roster, read after the last fault, start or exit, that lists another agent or leaves out one that is down',
    // A wrong roster does not count, even if `within` excuses it.
    isMet: (history) =>
      findWrongRosters(history).length === 0 &&
      currentRosters(history).some(
        ({ result, names }) =>
          !result.isError &&
          [...history.agents].some(
            ([name, state]) => name !== result.agent && (state === 'down' || names.includes(name)),
          ),
      ),
  },
}

/** The guarantees that have had nothing to look at. */
export function findUnchecked(history: History, guarantees: readonly Guarantee[]): Guarantee[] {
  return guarantees.filter((name) => !MINIMUMS[name].isMet(history))
}

/** A line for each guarantee, with what it needs. */
export function listNeeds(unchecked: readonly Guarantee[]): string {
  return unchecked.map((name) => `The guarantee '${name}' needs ${MINIMUMS[name].needs}.`).join('\n')
}

function hasArrived({ arrivals }: Message): boolean {
  return arrivals.length > 0
}

function hasEnded(ask: Message, { records }: History): boolean {
  const { callState, result, to } = ask
  if (callState !== 'failed' || !result) return ask.reply !== undefined
  // Without the plugin every ask ends in an error too, so something has to show that the plugin was there.
  const hasToolWorked = records.some(
    (each) => each.type === 'tool.result' && each.name === result.name && !each.isError,
  )
  const hasPeerExited = records.some(
    ({ type, agent, seq }) => type === 'process.exit' && agent === to && seq < result.seq,
  )
  return hasArrived(ask) || ask.erased.length > 0 || (hasToolWorked && hasPeerExited)
}
