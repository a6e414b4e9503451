import { quote } from '../events/format.ts'
import { hasWords } from '../trace/arrows.ts'
import type { TraceRecord } from '../trace/format.ts'
import { canReach, type History, type Message } from './history.ts'
import { type Breach, nameOf } from './violation.ts'

/** Every ask ends in its own reply or in an error. The reply is its result, or a message that comes later. */
export function checkReplies(history: History): Breach[] {
  const replies = history.messages.filter(({ kind }) => kind === 'reply')
  const asks = history.messages.filter(({ kind }) => kind === 'ask')
  // A reply that says which ask it answers must not be given to another one, for which any would do.
  const spare = replies
    .filter(({ arrivals }) => arrivals.some(({ type }) => type === 'message.user'))
    .sort((a, b) => Number(a.answers === undefined) - Number(b.answers === undefined))
  return asks.flatMap((ask) => {
    if (ask.outcome === 'failed' || ask.outcome === 'unknown') return []
    if (ask.result?.delivers !== undefined) return checkResult(ask, history, asks)
    const later = spare.findIndex(
      (reply) => isFor(reply, ask) && reply.arrivals.some(({ agent }) => agent === ask.from),
    )
    if (ask.result && later !== -1) {
      spare.splice(later, 1)
      return []
    }
    return isExcused(ask, history) ? [] : unanswered(ask, history, replies)
  })
}

function isExcused(ask: Message, history: History): boolean {
  const peer = history.agents.get(ask.to as string)
  // An ask that has returned can wait for its peer like any mail. One that blocks has to fail.
  const isAway = peer === 'frozen' || (peer === 'down' && ask.outcome === 'acknowledged')
  return isAway || !canReach(history, ask.from) || exitSince(ask, ask.from, history) !== undefined
}

function exitSince({ call }: Message, name: string | undefined, { records }: History): TraceRecord | undefined {
  return records.find(({ type, agent, seq }) => type === 'process.exit' && agent === name && seq > call.seq)
}

function checkResult(ask: Message, { messages }: History, asks: readonly Message[]): Breach[] {
  const { result } = ask
  const key = result?.delivers as string
  // Of replies with one text, any may be the one that came.
  const candidates = messages.filter((message) => message.kind === 'reply' && message.key === key)
  const own = candidates.find((reply) => isFor(reply, ask))
  if (own) {
    const served = asks.filter(
      (other) => other.result?.delivers === key && candidates.some((reply) => isFor(reply, other)),
    )
    const [first] = served as [Message]
    if (served.indexOf(ask) < candidates.length) return []
    return [
      {
        claim: `${nameOf(ask)} ended in ${nameOf(own)}, which had ended ${nameOf(first)} already`,
        keys: [ask.key, key, first.key],
        proof: [first.call, ask.call, own.call, first.result, result],
      },
    ]
  }
  const [reply] = candidates
  const meant = reply && asks.find((other) => isFor(reply, other))
  const whose = reply
    ? `${nameOf(reply)}, which answers ${meant ? nameOf(meant) : 'another ask'}`
    : `${quote(key)}, which nobody had replied`
  return [
    {
      claim: `${nameOf(ask)} ended in ${whose}`,
      keys: [ask.key, key, ...(meant ? [meant.key] : [])],
      proof: [ask.call, meant?.call, reply?.call, result],
    },
  ]
}

function unanswered(ask: Message, history: History, replies: readonly Message[]): Breach {
  const reply = replies.findLast((each) => each.outcome === 'acknowledged' && isFor(each, ask))
  const exit = exitSince(ask, ask.to, history)
  const why = reply
    ? `although ${reply.from} replied`
    : exit
      ? `although ${ask.to}'s process ended`
      : ask.arrivals.length > 0
        ? 'and no reply to it was acknowledged'
        : 'and it never arrived'
  return {
    claim: `${nameOf(ask)} got neither a reply nor an error, ${why}`,
    keys: [ask.key, ...(reply ? [reply.key] : [])],
    proof: [ask.call, ...ask.arrivals, ask.result, reply?.call, reply?.result, exit],
    isPending: true,
  }
}

function isFor({ from, to, answers }: Message, ask: Message): boolean {
  const heard = [...ask.arrivals, ...ask.erased].filter(({ agent }) => agent === from)
  if ((heard.length === 0 && ask.to !== from) || (to ?? ask.from) !== ask.from) return false
  return answers === undefined || answers === ask.key || heard.some(({ text }) => hasWords(text, answers))
}
