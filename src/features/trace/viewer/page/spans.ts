import type { TraceRecord } from '../../format.ts'
import { isTrouble } from '../../summary.ts'

/** Something that lasts: a process's life, a turn, or a call that has not returned. */
export interface Span {
  kind: 'life' | 'turn' | 'call'
  start: TraceRecord
  /** Its own end, or the exit of its process. Absent if the trace ends first. */
  end?: TraceRecord
  /** It ended badly, or its process ended first. */
  failed: boolean
  /** Sets calls that overlap side by side. */
  depth: number
  /** The process that it belongs to, if that is known. */
  life?: Span
  /** Sets the processes of a pool side by side, each with its turns and calls. */
  column: number
}

interface Lane {
  open: Map<string, Span>
  calls: (Span | undefined)[]
  /** The processes that are running. */
  lives: Span[]
  lifeOfSession: Map<unknown, Span>
}

const DEPTHS = [0, 1, 2]

/** The agent in whose lane a record stands, or `undefined` for the test's own lane. */
export function ownerOf(record: TraceRecord): string | undefined {
  return record.type === 'call.start' || record.type === 'call.end' ? undefined : record.agent
}

/** The spans, and the column of each record that is known to belong to one process. */
export function findSpans(records: readonly TraceRecord[]): { spans: Span[]; columnOf: Map<TraceRecord, number> } {
  const spans: Span[] = []
  const columnOf = new Map<TraceRecord, number>()
  const lanes = new Map<string | undefined, Lane>()
  const nextPhases = findNextPhases(records)
  for (const record of records) {
    const lane: Lane = lanes.get(ownerOf(record)) ?? { open: new Map(), calls: [], lives: [], lifeOfSession: new Map() }
    lanes.set(ownerOf(record), lane)
    const edge = edgeOf(record)
    let life = edge?.kind === 'life' && edge.starts ? undefined : findLife(lane, record, nextPhases.get(record))
    if (edge?.kind === 'life' && edge.starts) {
      let column = 0
      while (lane.lives.some((each) => each.column === column)) column++
      life = { kind: 'life', start: record, failed: false, depth: 0, column }
      lane.lives.push(life)
      spans.push(life)
    } else if (edge?.kind === 'life') {
      endLife(lane, life, record)
    } else if (edge) {
      const key = `${edge.kind}/${edge.key}`
      const open = lane.open.get(key)
      if (open) Object.assign(open, { end: record, failed: isTrouble(record) })
      lane.open.delete(key)
      if (edge.starts) spans.push(openSpan(lane, key, { kind: edge.kind, start: record, life }))
    }
    if (life) columnOf.set(record, life.column)
  }
  return { spans, columnOf }
}

/** For each record of a session, the next launch that the session names. Its first request comes before that. */
function findNextPhases(records: readonly TraceRecord[]): Map<TraceRecord, number | undefined> {
  const ofSession = new Map<string, number>()
  const phases = new Map<TraceRecord, number | undefined>()
  for (const record of records.toReversed()) {
    if (!('session' in record)) continue
    const key = `${record.agent}/${record.session}`
    if ('phase' in record && record.phase) ofSession.set(key, record.phase)
    phases.set(record, ofSession.get(key))
  }
  return phases
}

function findLife({ lives, lifeOfSession }: Lane, record: TraceRecord, nextPhase?: number): Span | undefined {
  const { phase, pid, session } = record as { phase?: number; pid?: number; session?: string }
  const isNamed = ({ start }: Span): boolean =>
    start.type === 'process.start' ? start.phase === phase : 'pid' in start && start.pid === pid
  const named = lives.find(isNamed)
  if (named && session !== undefined) lifeOfSession.set(session, named)
  if (named || record.type === 'helper.exit') return named
  const known = lifeOfSession.get(session)
  if (known && !known.end) return known
  const coming = lives.find(({ start }) => start.type === 'process.start' && start.phase === nextPhase)
  if (coming) return coming
  // An exit that names no launch is taken for that of the oldest.
  return lives.length === 1 || record.type === 'process.exit' ? lives[0] : undefined
}

function openSpan(lane: Lane, key: string, given: Pick<Span, 'kind' | 'start' | 'life'>): Span {
  const span: Span = { ...given, failed: false, depth: 0, column: given.life?.column ?? 0 }
  if (span.kind === 'call') {
    const isFree = (other?: Span): boolean => !other || other.end !== undefined || other.life !== span.life
    span.depth = DEPTHS.find((depth) => isFree(lane.calls[depth])) ?? DEPTHS.length - 1
    lane.calls[span.depth] = span
  }
  lane.open.set(key, span)
  return span
}

function endLife(lane: Lane, life: Span | undefined, exit: TraceRecord): void {
  if (life) Object.assign(life, { end: exit, failed: isTrouble(exit) })
  lane.lives = lane.lives.filter((each) => each !== life)
  for (const [key, span] of lane.open) {
    if (lane.lives.length > 0 && span.life !== life) continue
    Object.assign(span, { end: exit, failed: true })
    lane.open.delete(key)
  }
}

function edgeOf(record: TraceRecord): { kind: Span['kind']; key?: unknown; starts: boolean } | undefined {
  switch (record.type) {
    case 'process.start':
    case 'process.exit':
    case 'helper.start':
    case 'helper.exit':
      return { kind: 'life', starts: record.type.endsWith('.start') }
    case 'turn.start':
    case 'turn.end':
      return { kind: 'turn', key: record.session, starts: record.type === 'turn.start' }
    case 'tool.call':
    case 'tool.result':
      return { kind: 'call', key: `${record.session}/${record.callId}`, starts: record.type === 'tool.call' }
    case 'call.start':
      return { kind: 'call', key: record.seq, starts: true }
    case 'call.end':
      return { kind: 'call', key: record.call, starts: false }
    default:
      return undefined
  }
}
