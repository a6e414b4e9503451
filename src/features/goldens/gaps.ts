import { quote } from '../../base/format.ts'
import { firstArrivals } from '../../messages/arrivals.ts'
import { readHistory } from '../../messages/history.ts'
import type { TraceRecord } from '../trace/format.ts'
import type { GoldenSettings } from './golden.ts'
import { isGolden, valueAt } from './lines.ts'

/** Why a golden of these records would also match a run in which the plugin does not work. */
export function findGap(
  records: readonly TraceRecord[],
  { fields = {}, described }: GoldenSettings,
): string | undefined {
  const events = records.filter(isGolden)
  if (events.length === 0) return 'has no events'
  const results = events.filter((event) => event.type === 'tool.result')
  if (results[0] && results.every(({ isError }) => isError))
    return `has only tool calls that failed, as a run without the plugin has. The first: ${quote(results[0].text)}`
  for (const [type, paths = []] of Object.entries(fields)) {
    const own = events.filter((event) => event.type === type)
    // A name without a dot has been checked against the fields of the event type.
    const absent = paths.find((path) => path.includes('.') && own.every((event) => valueAt(event, path) === undefined))
    if (absent && own.length > 0) return `is to keep '${absent}', which no ${type} has`
  }
  return findMessageGap(records, described)
}

function findMessageGap(records: readonly TraceRecord[], described: boolean): string | undefined {
  const { messages, phantoms } = readHistory(records, { described })
  const [phantom] = phantoms
  if (phantom)
    return `cannot follow ${quote(phantom.delivers as string)}, which arrived at ${phantom.agent} and is the key of no message to it`
  const lost = messages.find((message) => message.outcome === 'lost')
  const fix = described ? 'check `messages.delivered`' : 'give the troupe a `messages` description'
  if (lost) return `expects ${lost.from}'s ${lost.kind} ${quote(lost.key)} to be lost. Wait for it to arrive, or ${fix}`
  const doubled = messages.find((message) => firstArrivals(message).length < message.arrivals.length)
  if (doubled) return `expects ${doubled.from}'s ${doubled.kind} ${quote(doubled.key)} to arrive more than once`
  if (!described) return undefined
  if (messages.length > 0)
    return messages.some(({ arrivals }) => arrivals.length > 0) ? undefined : 'has no message that arrived'
  const guessed = readHistory(records, { described: false }).messages.find(({ outcome }) => outcome === 'delivered')
  return guessed && `leaves out ${guessed.from}'s message ${quote(guessed.key)}, which \`messages\` does not recognise`
}
