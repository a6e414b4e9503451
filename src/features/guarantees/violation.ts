import { quote } from '../../base/format.ts'
import { formatFailure } from '../../events/evidence.ts'
import type { History, Message } from '../../messages/types.ts'
import type { TraceRecord } from '../trace/format.ts'
import { linePrinter } from '../trace/text.ts'
import { findMissedArrivals } from './unrecognised.ts'

/** What one check found. */
export interface Breach {
  /** A sentence that names the message. */
  claim: string
  /** The keys of the messages that it is about. */
  keys: string[]
  proof: (TraceRecord | undefined)[]
  /** A later event, such as an arrival, could still put it right. */
  isPending?: boolean
}

export type Check = (history: History) => Breach[]

const FAULTS_SHOWN = 12

/** `alice's send "hi" to bob` */
export function nameOf({ from, kind, key, to }: Message): string {
  return `${from}'s ${kind} ${quote(key)}${to ? ` to ${to}` : ''}`
}

/** The claim, and the records that prove it among the faults that came after the first of them. */
export function explainBreach(title: string, { claim, keys, proof }: Breach, { records, messages }: History): string {
  const own = proof.filter((record) => record !== undefined)
  const first = Math.min(...own.map(({ seq }) => seq))
  const faults = records.filter(({ type, seq }) => type === 'fault' && seq > first).slice(0, FAULTS_SHOWN)
  const shown = [...new Set([...own, ...faults])].sort((a, b) => a.seq - b.seq)
  const missed = findMissedArrivals(
    records,
    messages.filter(({ key }) => keys.includes(key)),
  ).slice(0, 3)
  const print = linePrinter([...shown, ...missed], [])
  return formatFailure(`${title}: ${claim}`, [
    ['Proof', shown.map(print)],
    ['Not an arrival', missed.map(print)],
  ])
}
