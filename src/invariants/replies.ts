import { hasWords } from '../trace/arrows.ts'
import type { Message } from './history.ts'

/** Gives each acknowledged ask its own reply, which is its result or a message that came after its call. */
export function linkReplies(messages: readonly Message[]): void {
  // A reply that names its ask goes first, so that one which fits any ask is left for the others.
  const replies = messages
    .filter(({ kind }) => kind === 'reply')
    .sort((a, b) => Number(a.answers === undefined) - Number(b.answers === undefined))
  for (const ask of messages) {
    if (ask.kind !== 'ask' || ask.outcome !== 'acknowledged') continue
    ask.reply = replies.find((reply) => !reply.ask && hasReached(reply, ask) && fits(reply, ask))
    if (ask.reply) ask.reply.ask = ask
  }
}

/** Whether the reply can be meant for the ask. */
export function fits({ from, to, answers }: Message, ask: Message): boolean {
  const questions = [...ask.arrivals, ...ask.erased].filter(({ agent }) => agent === from)
  if ((questions.length === 0 && ask.to !== from) || (to ?? ask.from) !== ask.from) return false
  return answers === undefined || answers === ask.key || questions.some(({ text }) => hasWords(text, answers))
}

function hasReached(reply: Message, { from, call, result }: Message): boolean {
  if (result?.delivers !== undefined) return result.delivers === reply.key
  return reply.arrivals.some(({ type, agent, seq }) => type === 'message.user' && agent === from && seq > call.seq)
}
