import { keysOf } from './arrivals.ts'
import { hasWords } from './guess.ts'
import type { Message } from './types.ts'

/** Sets each ask's `reply` and each reply's `ask`. */
export function linkReplies(messages: readonly Message[], described: boolean): void {
  const asks = messages.filter(({ kind }) => kind === 'ask')
  // A reply that names its ask goes first, so that one which fits any ask is left for the others.
  const replies = messages
    .filter(({ kind }) => kind === 'reply')
    .sort((a, b) => Number(a.answers === undefined) - Number(b.answers === undefined))
  const askResults = new Set(asks.map(({ result }) => result?.seq))
  for (const ask of asks.filter(({ callState }) => callState === 'acknowledged')) {
    ask.reply = replies.find((reply) => !reply.ask && hasReached(reply, ask, askResults) && fits(reply, ask))
    if (ask.reply) ask.reply.ask = ask
  }
  // A reply that was lost, came too late or ended the wrong ask still answers one.
  for (const reply of replies) reply.ask ??= asks.findLast((ask) => ask.call.seq < reply.call.seq && fits(reply, ask))

  // Where nothing says so, a message that comes back as the result of another is taken for its reply.
  const byResult = new Map<unknown, Message>(messages.map((message) => [message.result?.seq, message]))
  for (const message of messages) {
    const ask = message.arrivals.map((arrival) => byResult.get(arrival.seq)).find(Boolean)
    if (!ask?.arrivals.some(({ agent }) => agent === message.from)) continue
    message.ask ??= ask
    if (described) continue
    message.kind = 'reply'
    ask.kind = 'ask'
  }
}

/** Whether the reply can be meant for the ask. */
export function fits({ from, to, answers }: Message, ask: Message): boolean {
  const questions = [...ask.arrivals, ...ask.erased].filter(({ agent }) => agent === from)
  if ((questions.length === 0 && ask.to !== from) || (to ?? ask.from) !== ask.from) return false
  return answers === undefined || answers === ask.key || questions.some(({ text }) => hasWords(text, answers))
}

// A reply is the result of its ask, or comes after the ask's call: as a message, or in a result that ends no other ask.
function hasReached(reply: Message, { from, call, result }: Message, askResults: ReadonlySet<unknown>): boolean {
  if (keysOf(result).length > 0) return keysOf(result).includes(reply.key)
  return reply.arrivals.some(({ agent, seq }) => agent === from && seq > call.seq && !askResults.has(seq))
}
