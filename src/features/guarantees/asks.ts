import { quote } from '../../base/format.ts'
import { canReach } from '../../messages/history.ts'
import { fits } from '../../messages/replies.ts'
import type { History, Message } from '../../messages/types.ts'
import type { TraceRecord } from '../trace/format.ts'
import { haveStayedUp } from './stayed-up.ts'
import type { Terms } from './terms.ts'
import { type Breach, nameOf } from './violation.ts'

/** Every ask ends in its own reply or in an error. The reply is its result, or a message that comes later. */
export function checkReplies(history: History, { whileUp }: Partial<Terms> = {}): Breach[] {
  const replies = history.messages.filter(({ kind }) => kind === 'reply')
  const asks = history.messages.filter(({ kind }) => kind === 'ask')
  return asks.flatMap((ask) => {
    if (ask.reply || (ask.callState !== 'open' && ask.callState !== 'acknowledged')) return []
    const key = ask.result?.delivers
    if (key === undefined) {
      const isOwed = !isExcused(ask, history) && (!whileUp || haveStayedUp(ask, history))
      return isOwed ? unanswered(ask, history, replies) : []
    }
    // A send may turn out to be this reply once its own result is in, and the ask's result can come before that.
    const { callState } = history.messages.find((each) => each.key === key && isUndecided(each, ask)) ?? {}
    if (callState && callState !== 'open') return []
    return { ...wrongReply(ask, replies, asks), receiver: ask.to, isPending: callState === 'open' }
  })
}

function isUndecided(message: Message, ask: Message): boolean {
  return message.kind === 'send' && ['open', 'cutOff', 'unknown'].includes(message.callState) && fits(message, ask)
}

function isExcused(ask: Message, history: History): boolean {
  const peers = ask.receivers.map((name) => history.agents.get(name))
  // An ask that has returned can wait for its peer like any mail. One that blocks has to fail.
  const isAway = peers.every((peer) => peer === 'frozen' || (peer === 'down' && ask.callState === 'acknowledged'))
  return isAway || !canReach(history, ask.from) || exitSince(ask, ask.from, history) !== undefined
}

function exitSince({ call }: Message, name: string | undefined, { records }: History): TraceRecord | undefined {
  return records.find(({ type, agent, seq }) => type === 'process.exit' && agent === name && seq > call.seq)
}

function wrongReply(ask: Message, replies: readonly Message[], asks: readonly Message[]): Breach {
  const key = ask.result?.delivers as string
  const sameKey = replies.filter((reply) => reply.key === key)
  const used = sameKey.find((reply) => fits(reply, ask))
  if (used?.ask)
    return {
      claim: `${nameOf(ask)} ended in ${nameOf(used)}, which had ended ${nameOf(used.ask)} already`,
      keys: [ask.key, key, used.ask.key],
      proof: [used.ask.call, ask.call, used.call, used.ask.result, ask.result],
    }
  const [reply] = sameKey
  const meant = reply && asks.find((other) => fits(reply, other))
  const whose = reply
    ? `${nameOf(reply)}, which answers ${meant ? nameOf(meant) : 'another ask'}`
    : `${quote(key)}, which nobody had replied`
  return {
    claim: `${nameOf(ask)} ended in ${whose}`,
    keys: [ask.key, key, ...(meant ? [meant.key] : [])],
    proof: [ask.call, meant?.call, reply?.call, ask.result],
  }
}

function unanswered(ask: Message, history: History, replies: readonly Message[]): Breach {
  const reply = replies.findLast((each) => each.callState === 'acknowledged' && fits(each, ask))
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
    receiver: ask.to,
    proof: [ask.call, ...ask.arrivals, ask.result, reply?.call, reply?.result, exit],
    isPending: true,
  }
}
