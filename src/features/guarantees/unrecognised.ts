// Helps to tell a plugin that does not work from a `messages` description that does not fit it.

import { quote } from '../../base/format.ts'
import type { Evidence } from '../../events/evidence.ts'
import { keysOf } from '../../messages/arrivals.ts'
import type { Arrival, History, Message } from '../../messages/types.ts'
import type { TraceRecord } from '../trace/format.ts'
import { linePrinter } from '../trace/text.ts'

const SHOWN = 3

/** What the description made of the events, and the events nearest to a message that it did not recognise. */
export function describeUnrecognised(history: History): Evidence[] {
  const { records, messages, phantoms, agents } = history
  const print = linePrinter(records, [])
  const count = (test: (message: Message) => boolean): number => messages.filter(test).length
  const calls = records.flatMap((each) => (each.type === 'tool.call' && !each.sends ? each : []))
  const namingPeers = calls.filter(({ agent, args }) =>
    Object.values(args ?? {}).some((value) => value !== agent && agents.has(value)),
  )
  const incoming = records.filter(
    (each) => each.type === 'message.user' && each.source !== 'user' && keysOf(each).length === 0,
  )
  const failed = messages.flatMap(({ callState, result }) => (callState === 'failed' && result ? result : []))
  const totals = [
    `${count(() => true)} sent`,
    `${count(({ kind }) => kind === 'ask')} of them asks`,
    `${failed.length} failed`,
    `${count(({ arrivals }) => arrivals.length > 0)} arrived`,
  ]
  return [
    ['Recognised', [totals.join(', ')]],
    ['Failed', nearest(failed).map(print)],
    ['Never sent', nearest(phantoms).map((each) => withKey(print(each), each))],
    ['Not a send', nearest(namingPeers, calls).map(print)],
    ['Not an arrival', nearest(findMissedArrivals(records, messages), incoming).map(print)],
  ]
}

/** The last results that `messages.roster` did not take for a roster, or else those that it did. */
export function describeRosters({ records, agents, rosters }: History): Evidence[] {
  const print = linePrinter(records, [])
  const results = records.flatMap((each) => (each.type === 'tool.result' && !each.lists ? each : []))
  const namingAgents = results.filter(({ text, details }) =>
    [...agents.keys()].some((name) => `${text} ${JSON.stringify(details)}`.includes(name)),
  )
  const read = rosters.slice(-SHOWN).map(({ result, names }) => `${print(result)}  (names ${JSON.stringify(names)})`)
  return [
    ['Rosters', read],
    ['Not a roster', nearest(namingAgents, results).map(print)],
  ]
}

/** Events that hold the key of a message that has not arrived, and that `messages.delivered` did not pair with it. */
export function findMissedArrivals(records: readonly TraceRecord[], messages: readonly Message[]): TraceRecord[] {
  const missing = messages.filter(isMissing)
  return records.filter(
    (each) =>
      (each.type === 'message.user' || each.type === 'tool.result') &&
      keysOf(each).length === 0 &&
      missing.some(({ from, key }) => from !== each.agent && each.text.includes(key)),
  )
}

/** Arrivals that nobody sent, and that hold the key of a message that has not arrived. */
export function findMiskeyedArrivals(phantoms: readonly Arrival[], messages: readonly Message[]): Arrival[] {
  const missing = messages.filter(isMissing)
  return phantoms.filter((each) => missing.some(({ key }) => each.text.includes(key)))
}

export function withKey(line: string, { delivers }: Arrival): string {
  return `${line}  (key ${quote(delivers as string)})`
}

function isMissing({ arrivals, erased }: Message): boolean {
  return arrivals.length + erased.length === 0
}

/** The last few of the first list that is not empty. */
function nearest<T>(...lists: (readonly T[])[]): T[] {
  return lists.find((list) => list.length > 0)?.slice(-SHOWN) ?? []
}
