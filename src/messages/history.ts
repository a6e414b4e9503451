// The one pairing of sends, arrivals and replies. Arrows, goldens, guarantees and the explorer all read its result.
import { splitArrivals } from './arrivals.ts'
import { readCalls } from './calls.ts'
import { guessSources } from './guess.ts'
import { blameCrashes, chooseSource, orderEqualMessages } from './pairing.ts'
import { linkReplies } from './replies.ts'
import { type Arrival, type History, type MessageRecord, RECORD_TYPES, type States } from './types.ts'

interface AnyRecord {
  type: string
  seq: number
  agent?: string
}

export interface HistoryOptions {
  /** Whether the records have the labels of a description, as by default. If not, messages are guessed from text. */
  described?: boolean
  /** The records stop before the test did, so what has not arrived may have done so later. */
  isCut?: boolean
  /** The `seq` of each arrival that a crash kept out of its receiver's session log. */
  erased?: ReadonlySet<number>
}

/** Reads a troupe's events and the test's own tool calls, in order. Records of other types are passed over. */
export function readHistory(all: readonly AnyRecord[], options: HistoryOptions = {}): History {
  const { described = true, isCut = false, erased } = options
  const records = all.filter((record): record is MessageRecord => RECORD_TYPES.some((type) => type === record.type))
  const lastSeq = all.at(-1)?.seq ?? -1
  const history: History = { ...readStates(all), records, lastSeq, messages: [], phantoms: [], rosters: [] }
  const calls = readCalls(history, described)

  // Arrivals come second: each process reports over its own connection, so one can be recorded before its call.
  const byKey = Map.groupBy(history.messages, ({ key }) => key)
  const sourcesOf = described
    ? ({ delivers }: Arrival) => byKey.get(delivers as string) ?? []
    : guessSources(history.messages, calls)
  const arrivals = records.flatMap((record) =>
    record.type === 'message.user' || record.type === 'tool.result' ? splitArrivals(record) : [],
  )
  for (const record of arrivals) {
    const source = chooseSource(sourcesOf(record), record)
    if (source) source[erased?.has(record.seq) ? 'erased' : 'arrivals'].push(record)
    else if (record.delivers !== undefined) history.phantoms.push(record)
  }
  history.messages = history.messages.filter(
    ({ to, arrivals, isOptional }) => arrivals.length > 0 || (described ? !isOptional : to !== undefined),
  )
  orderEqualMessages(history.messages)
  blameCrashes(history)
  setOutcomes(history, isCut)
  linkReplies(history.messages, described)
  return history
}

/** Whether the plugin could be making progress with something that concerns this agent. */
export function canReach({ agents, frozenHelpers }: States, agent: string): boolean {
  return frozenHelpers.size === 0 && agents.get(agent) === 'up'
}

function readStates(records: readonly AnyRecord[]): States {
  const { agents, frozenHelpers }: States = { agents: new Map(), frozenHelpers: new Set() }
  for (const record of records as readonly MessageRecord[]) {
    if (record.type === 'process.start') agents.set(record.agent, 'up')
    else if (record.type === 'process.exit') agents.set(record.agent, 'down')
    else if (record.type !== 'fault') {
      if (!agents.has(record.agent) && /^(turn|tool|message)\./.test(record.type)) agents.set(record.agent, 'up')
    } else if (record.pids) {
      if (record.kind === 'freeze') frozenHelpers.add(record.agent)
      else if (['thaw', 'kill', 'stop'].includes(record.kind)) frozenHelpers.delete(record.agent)
    } else if (record.kind === 'freeze') agents.set(record.agent, 'frozen')
    else if (record.kind === 'thaw') agents.set(record.agent, 'up')
  }
  return { agents, frozenHelpers }
}

function setOutcomes(history: History, isCut: boolean): void {
  for (const [alias, messages] of Map.groupBy(history.messages, ({ call, address }) => call.sends && address)) {
    const seen = messages.flatMap(({ arrivals, erased }) => [...arrivals, ...erased].map(({ agent }) => agent))
    const known = alias === undefined ? [] : [...new Set(seen)]
    for (const message of messages) {
      const { from, to, kind, call, callState, arrivals } = message
      const others = [...history.agents.keys()].filter((name) => name !== from)
      message.receivers = to !== undefined ? [to] : known.length > 0 ? known : others
      const reachable = message.receivers.filter((name) => canReach(history, name))
      // An ask may block until its reply, so it is owed before its call ends. Any guessed message may be an ask.
      const isWaiting = callState === 'open' && (kind === 'ask' || !call.sends) && canReach(history, from)
      if (arrivals.length > 0) message.outcome = 'delivered'
      else if (callState === 'failed') message.outcome = 'refused'
      else if ((callState === 'acknowledged' || isWaiting) && reachable.length > 0 && !isCut) {
        message.outcome = 'lost'
        message.isGuess ||= reachable.length < message.receivers.length
      }
    }
  }
}
