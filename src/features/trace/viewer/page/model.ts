import type { Arrow } from '../../arrows.ts'
import type { RecordOf, TraceRecord } from '../../format.ts'
import { requestReader, type SeenByModel } from '../../requests.ts'
import { isTrouble } from '../../summary.ts'
import type { PageTrace } from '../data.ts'
import { findSpans, type Span } from './spans.ts'

/** A line of the diagram: a record, or an arrow. An arrow's `record` is its delivery, or its send if nothing arrived. */
export interface Row {
  /** Its position among all rows, shown or not. */
  index: number
  /** Names it in the page's address. */
  id: string
  record: TraceRecord
  arrow?: Arrow
  trouble: boolean
  /** Which of its lane's processes it stands on, when several run at once. */
  column: number
  /** For a request: how many messages of the one before it are gone or changed. */
  dropped: number
  /** The rows that belong with it, each with what it is to this one. */
  links: { label: string; row: Row }[]
}

/** A trace, arranged for drawing. */
export interface Model {
  trace: PageTrace
  /** The agents, after `undefined` for the test. */
  lanes: (string | undefined)[]
  rows: Row[]
  spans: Span[]
  rowOf: Map<number, Row>
  seenBy(request: RecordOf<'llm.request'>): SeenByModel
}

export const LINK = { answer: 'Answered by', ask: 'Answers' } as const

export function buildModel(trace: PageTrace): Model {
  const { records, arrows } = trace
  const { spans, columnOf } = findSpans(records)
  const rows: Row[] = []
  const rowOf = new Map<number, Row>()
  const add = (record: TraceRecord, arrow?: Arrow): Row => {
    const trouble = arrow ? !['delivered', 'unknown'].includes(arrow.status) : isTrouble(record)
    const id = arrow
      ? `message-${arrow.sent}-${arrow.delivered ?? encodeURIComponent(arrow.to ?? '')}`
      : `event-${record.seq}`
    const column = columnOf.get(record) ?? 0
    const row: Row = { index: rows.length, id, record, arrow, trouble, column, dropped: 0, links: [] }
    rows.push(row)
    return row
  }
  const arrowsAt = Map.groupBy(arrows, ({ sent, delivered }) => delivered ?? sent)
  for (const record of records) {
    const here = arrowsAt.get(record.seq) ?? []
    for (const arrow of here) if (arrow.delivered !== undefined) add(record, arrow)
    rowOf.set(record.seq, add(record))
    for (const arrow of here) if (arrow.delivered === undefined) add(record, arrow)
  }

  for (const { start, end } of spans) if (end) link(rowOf.get(start.seq), 'Ended by', rowOf.get(end.seq), 'Began with')
  linkArrows(rows, rowOf)
  linkRequests(rowOf.values())
  // By name, because the order in which agents start differs from run to run.
  const agents = [...new Set(records.flatMap(({ agent }) => agent ?? []))]
  const lanes = [undefined, ...agents.sort(new Intl.Collator('en', { numeric: true }).compare)]
  return { trace, lanes, rows, spans, rowOf, seenBy: requestReader(records) }
}

/** The column on which an arrow starts or ends: that of the record `seq`, if it stands in that lane. */
export function columnIn({ rowOf }: Model, lane: string | undefined, seq: number | undefined): number {
  const row = seq === undefined ? undefined : rowOf.get(seq)
  return row && row.record.agent === lane ? row.column : 0
}

export function linked(row: Row, label: string): Row | undefined {
  return row.links.find((each) => each.label === label)?.row
}

function link(from: Row | undefined, label: string, to: Row | undefined, back: string): void {
  if (!from || !to) return
  from.links.push({ label, row: to })
  to.links.push({ label: back, row: from })
}

function linkArrows(rows: readonly Row[], rowOf: Model['rowOf']): void {
  const firstOf = new Map<number, Row>()
  for (const row of rows) {
    if (!row.arrow) continue
    const { sent, delivered, answers } = row.arrow
    if (!firstOf.has(sent)) firstOf.set(sent, row)
    link(row, 'Sent by', rowOf.get(sent), 'Sends')
    if (delivered !== undefined) link(row, 'Arrived as', rowOf.get(delivered), 'Delivers')
    if (answers !== undefined) link(row, LINK.ask, firstOf.get(answers), LINK.answer)
  }
}

function linkRequests(rows: Iterable<Row>): void {
  const requests = new Map<string, Row>()
  for (const row of rows) {
    const { record } = row
    if (record.type === 'llm.request') {
      const base = requests.get(`${record.agent}/${record.request.base}`)?.record
      if (base?.type === 'llm.request')
        row.dropped = base.request.keep + base.request.added.length - record.request.keep
      requests.set(`${record.agent}/${record.index}`, row)
    }
    if (record.type === 'llm.response')
      link(row, LINK.ask, requests.get(`${record.agent}/${record.index}`), LINK.answer)
  }
}
