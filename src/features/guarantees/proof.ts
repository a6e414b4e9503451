import { formatFailure } from '../../events/evidence.ts'
import type { History, MessageRecord } from '../../messages/types.ts'
import { linePrinter } from '../trace/text.ts'
import { findMiskeyedArrivals, findMissedArrivals, withKey } from './unrecognised.ts'
import type { Breach } from './violation.ts'

const FAULTS_SHOWN = 12
const EARLIER_FAULTS_SHOWN = 4

type Fault = MessageRecord<'fault'>

/** The claim, and the records that prove it among the faults that may explain it. */
export function explainBreach(title: string, { claim, keys, proof }: Breach, history: History): string {
  const own = proof.filter((record) => record !== undefined)
  const messages = history.messages.filter(({ key }) => keys.includes(key))
  const involved = new Set([...own.map(({ agent }) => agent), ...messages.flatMap(({ receivers }) => receivers)])
  const isInvolved = ({ agent, peer = agent }: Fault): boolean => involved.has(peer) || !history.agents.has(peer)
  const first = Math.min(...own.map(({ seq }) => seq))
  const faults = listFaults(history)
  const later = faults.filter(({ seq }) => seq > first)
  const chosen = [
    ...stillInEffect(faults.filter(({ seq }) => seq < first))
      .filter(isInvolved)
      .slice(-EARLIER_FAULTS_SHOWN),
    ...later.filter(isInvolved),
    ...later.filter((fault) => !isInvolved(fault)),
  ].slice(0, FAULTS_SHOWN)
  const shown = [...new Map([...own, ...chosen].map((record) => [record.seq, record])).values()].sort(
    (a, b) => a.seq - b.seq,
  )
  const missed = findMissedArrivals(history.records, messages).slice(0, 3)
  const miskeyed = findMiskeyedArrivals(history.phantoms, messages).slice(0, 3)
  const print = linePrinter([...shown, ...missed, ...miskeyed], [])
  return formatFailure(`${title}: ${claim}`, [
    ['Proof', shown.map(print)],
    ['Not an arrival', missed.map(print)],
    ['Another key', miskeyed.map((each) => withKey(print(each), each))],
  ])
}

/** A stop has no `fault` event, so each expected exit that follows no kill or restart stands for one. */
function listFaults({ records }: History): Fault[] {
  const ending = new Set<string>()
  return records.flatMap((record): Fault[] => {
    const { type, agent, seq, t } = record
    if (type === 'process.start') ending.delete(agent)
    if (type === 'fault' && (record.kind === 'kill' || record.kind === 'restart')) ending.add(agent)
    if (type === 'fault') return [record]
    const isStop = type === 'process.exit' && record.expected && !ending.has(agent)
    return isStop ? [{ type: 'fault', kind: 'stop', agent, seq, t }] : []
  })
}

/** The faults of each agent and helper since it was last restarted, less those that were ended. */
function stillInEffect(faults: readonly Fault[]): Fault[] {
  const cureOf = (kind: string): string =>
    ({ hold: 'release', freeze: 'thaw', delay: 'heal', split: 'heal' })[kind] ?? `undo-${kind}`
  const isCure = ({ kind }: Fault): boolean => /^(release|thaw|restart|heal|undo-.*)$/.test(kind)
  const ends = (later: Fault, fault: Fault): boolean =>
    later.agent === fault.agent &&
    later.peer === fault.peer &&
    later.seq > fault.seq &&
    ['restart', cureOf(fault.kind), ...(fault.pids ? ['kill', 'stop'] : [])].includes(later.kind)
  return faults.filter((fault) => !isCure(fault) && !faults.some((later) => ends(later, fault)))
}
