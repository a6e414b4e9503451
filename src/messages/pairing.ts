// Decides which of several messages with one key an arrival belongs to.
import { compareArrivals } from './arrivals.ts'
import type { Arrival, History, Message } from './types.ts'

/** Takes the message that leaves the plugin least to answer for, and the oldest of equally good ones. */
export function chooseSource(candidates: readonly Message[], arrival: Arrival): Message | undefined {
  const { agent } = arrival
  // The prompt that led to a call, and the call's own result, may both quote the message.
  const isEcho = ({ from, call, result }: Message): boolean =>
    from === agent && (arrival.seq < call.seq || arrival.seq === result?.seq)
  const canBe = (message: Message): boolean => (message.to === undefined ? !isEcho(message) : message.to === agent)
  const isOwed = ({ arrivals, callState }: Message): boolean => arrivals.length === 0 && callState === 'acknowledged'
  return (
    candidates.find((each) => isOwed(each) && each.to === agent) ??
    candidates.find((each) => isOwed(each) && canBe(each)) ??
    candidates.find((each) => each.arrivals.length === 0 && each.callState !== 'failed' && canBe(each)) ??
    candidates.find((each) => canBe(each) && each.arrivals.every((other) => other.agent !== agent)) ??
    candidates.findLast(canBe)
  )
}

/** Equal messages that arrived at one agent did so in the order of their calls, as far as anything can tell. */
export function orderEqualMessages(messages: readonly Message[]): void {
  const arrivedOnce = messages.filter(({ arrivals, callState }) => arrivals.length === 1 && callState !== 'failed')
  for (const equals of Map.groupBy(arrivedOnce, ({ key, arrivals }) =>
    JSON.stringify([key, arrivals[0]?.agent]),
  ).values()) {
    const sorted = equals.flatMap(({ arrivals }) => arrivals).sort(compareArrivals)
    for (const [index, message] of equals.entries()) message.arrivals = sorted.slice(index, index + 1)
  }
}

/**
 * When only some of several equal messages arrive, no record says which. They are marked as guesses, and one that a
 * crash came after is taken for the lost one, in place of the last.
 */
export function blameCrashes({ messages, records }: History): void {
  const crashes = records.filter(
    (each) => each.type === 'process.exit' || (each.type === 'fault' && each.kind === 'kill'),
  )
  const acknowledged = messages.filter(({ callState }) => callState === 'acknowledged')
  for (const equals of Map.groupBy(acknowledged, ({ to, key }) => JSON.stringify([to, key])).values()) {
    const arrived = equals.map(({ arrivals }) => arrivals).filter(({ length }) => length > 0)
    let missing = equals.length - arrived.length
    if (missing === 0 || arrived.length === 0) continue
    for (const message of equals) message.isGuess = true
    // Messages that name no receiver may be for different ones, so their arrivals cannot be swapped.
    if (equals[0]?.to === undefined) continue
    for (const message of equals) {
      const newest = equals.findLast(({ call }) => call.seq < (arrived[0]?.[0]?.seq ?? -1))
      const isBlamed =
        missing > 0 && crashes.some(({ seq }) => seq > message.call.seq && seq < (newest?.call.seq ?? -1))
      message.arrivals = isBlamed ? [] : (arrived.shift() ?? [])
      if (isBlamed) missing--
    }
  }
}
