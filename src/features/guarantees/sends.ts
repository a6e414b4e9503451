import { quote } from '../../base/format.ts'
import { compareArrivals, firstArrivals } from '../../messages/arrivals.ts'
import { canReach } from '../../messages/history.ts'
import type { Arrival, History, Message } from '../../messages/types.ts'
import { haveStayedUp } from './stayed-up.ts'
import type { Terms } from './terms.ts'
import { type Breach, nameOf } from './violation.ts'

/** Whether the plugin has accepted a send or an ask, and so has to deliver it. */
export function isAccepted({ kind, callState }: Message): boolean {
  return kind !== 'reply' && callState === 'acknowledged'
}

/** Every acknowledged send or ask is delivered. An agent that is away is owed its mail only once it is back. */
export function checkDelivery(history: History, { whileUp }: Terms): Breach[] {
  return history.messages
    .filter((message) => isAccepted(message) && message.outcome === 'lost' && !isAnswered(message))
    .filter((message) => !whileUp || haveStayedUp(message, history))
    .map((message) => ({
      claim: message.erased[0]
        ? `${nameOf(message)} was acknowledged, but ${message.erased[0].agent}'s process ended before its log had it, and it never came again`
        : `${nameOf(message)} was acknowledged, and never arrived${noteUnknownReceiver(history, message)}`,
      keys: [message.key],
      receiver: message.to,
      proof: [message.call, message.result, ...message.erased],
      isPending: true,
    }))
}

// An ask that got a reply has done its job, even if a crash has since erased it from the receiver's log.
function isAnswered({ kind, reply, result }: Message): boolean {
  return kind === 'ask' && (reply !== undefined || result?.delivers !== undefined)
}

function noteUnknownReceiver(history: History, message: Message): string {
  const away = message.receivers.filter((name) => !canReach(history, name))
  if (away.length === 0) return ''
  return `. If it is waiting for ${away.join(' or ')}, have \`messages.sent\` give that name as \`to\``
}

/** No agent gets a message twice. */
export function checkDuplicates({ messages }: History): Breach[] {
  return messages.flatMap((message) =>
    [...Map.groupBy(message.arrivals, ({ agent }) => agent)]
      .filter(([, arrivals]) => arrivals.length > 1)
      .map(([agent, arrivals]) => ({
        claim: `${nameOf(message)} arrived at ${agent} ${arrivals.length} times`,
        keys: [message.key],
        receiver: agent,
        proof: [message.call, ...arrivals],
      })),
  )
}

/** Nothing arrives that was not sent to that agent. */
export function checkPhantoms({ phantoms, messages }: History): Breach[] {
  return phantoms.map((arrival) => {
    const key = arrival.delivers as string
    const meant = messages.find((message) => message.key === key)
    return {
      claim: meant
        ? `${nameOf(meant)} arrived at ${arrival.agent}`
        : `${quote(key)} arrived at ${arrival.agent}, and nobody had sent it`,
      keys: [key],
      receiver: arrival.agent,
      proof: [meant?.call, arrival],
    }
  })
}

interface Leg {
  message: Message
  arrival: Arrival
}

/** A send does not overtake one that was acknowledged before it was made. */
export function checkOrder(history: History): Breach[] {
  const overtaken = new Map<Leg, Leg>()
  for (const [earlier, later] of orderedPairs(history))
    if (compareArrivals(earlier.arrival, later.arrival) > 0 && !overtaken.has(later)) overtaken.set(later, earlier)
  return [...overtaken].map(([later, earlier]) => ({
    claim: `${nameOf(later.message)} arrived before ${quote(earlier.message.key)}, which was sent first`,
    keys: [earlier.message.key, later.message.key],
    receiver: later.arrival.agent,
    proof: [earlier.message.call, earlier.message.result, later.message.call, later.arrival, earlier.arrival],
  }))
}

/** Each two sends from one agent that arrived at another and have an order. Calls that overlap have none. */
export function* orderedPairs({ messages }: History): Generator<[earlier: Leg, later: Leg]> {
  const byKey = Map.groupBy(messages, ({ key }) => key)
  const legs = messages
    // Which of two equal messages arrived first cannot be told.
    .filter(({ kind, key, call }) => kind === 'send' && byKey.get(key)?.every((other) => other.call === call))
    .flatMap((message) => firstArrivals(message).map((arrival) => ({ message, arrival })))
  for (const route of Map.groupBy(legs, ({ message, arrival }) => `${message.from} ${arrival.agent}`).values())
    for (const later of route)
      for (const earlier of route) if (isAcknowledgedBefore(earlier.message, later.message)) yield [earlier, later]
}

function isAcknowledgedBefore({ callState, result }: Message, { call }: Message): boolean {
  return callState === 'acknowledged' && result !== undefined && result.seq < call.seq
}
