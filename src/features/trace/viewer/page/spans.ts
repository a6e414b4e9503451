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
}

const DEPTHS = [0, 1, 2]

/** The agent in whose lane a record stands, or `undefined` for the test's own lane. */
export function ownerOf(record: TraceRecord): string | undefined {
  return record.type === 'call.start' || record.type === 'call.end' ? undefined : record.agent
}

export function findSpans(records: readonly TraceRecord[]): Span[] {
  const spans: Span[] = []
  const lanes = new Map<string | undefined, { open: Map<string, Span>; calls: (Span | undefined)[] }>()
  for (const record of records) {
    const edge = edgeOf(record)
    if (!edge) continue
    const lane = lanes.get(ownerOf(record)) ?? { open: new Map<string, Span>(), calls: [] }
    lanes.set(ownerOf(record), lane)
    const key = `${edge.kind}/${edge.key}`
    const open = lane.open.get(key)
    if (open) Object.assign(open, { end: record, failed: isTrouble(record) })
    lane.open.delete(key)
    if (edge.starts) {
      const span: Span = { kind: edge.kind, start: record, failed: false, depth: 0 }
      if (edge.kind === 'call') {
        span.depth = DEPTHS.find((depth) => !lane.calls[depth] || lane.calls[depth].end) ?? DEPTHS.length - 1
        lane.calls[span.depth] = span
      }
      lane.open.set(key, span)
      spans.push(span)
    } else if (record.type === 'process.exit') {
      for (const span of lane.open.values()) Object.assign(span, { end: record, failed: true })
      lane.open.clear()
    }
  }
  return spans
}

function edgeOf(record: TraceRecord): { kind: Span['kind']; key: unknown; starts: boolean } | undefined {
  switch (record.type) {
    case 'process.start':
    case 'process.exit':
      return { kind: 'life', key: '', starts: record.type === 'process.start' }
    case 'helper.start':
    case 'helper.exit':
      return { kind: 'life', key: record.pid, starts: record.type === 'helper.start' }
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
