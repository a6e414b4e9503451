import { type Arrow, traceArrows } from './arrows.ts'
import type { Trace, TraceRecord } from './format.ts'
import { drawScreenshot, lastScreenshots } from './screenshots.ts'
import { isDetail, isTrouble, oneLine, summarise } from './summary.ts'

const AROUND_FAILURE = 14

/** What stands beside an arrow. */
export const ARROW_REMARKS: Record<Arrow['status'], string> = {
  delivered: '',
  refused: 'refused',
  lost: 'NEVER ARRIVED',
  unknown: 'outcome unknown',
  duplicate: 'AGAIN',
}

/** Gives a function that prints a record of this trace on one line, with its arrows. */
export function linePrinter(
  records: readonly TraceRecord[],
  arrows: readonly Arrow[],
): (record: TraceRecord) => string {
  const notes = new Map<number, string[]>()
  const note = (id: number, text: string): unknown => notes.set(id, [...(notes.get(id) ?? []), text])
  const turnEnds = new Set(records.filter(({ type }) => type === 'turn.end').map(({ seq }) => seq))
  for (const { from, to = '?', status, sent, delivered, guess } of arrows) {
    const remark = [ARROW_REMARKS[status], guess && '(guess)'].filter(Boolean)
    if (status !== 'duplicate') note(sent, ['->', to, ...remark].join(' '))
    // A worker's result has no record at its parent, and so ends at the worker's own `turn.end`.
    if (delivered !== undefined && !turnEnds.has(delivered)) note(delivered, ['<-', from, ...remark].join(' '))
  }
  const width = records.reduce((most, { agent = '' }) => Math.max(most, agent.length), 7)
  return (record) => {
    const actor = record.type.startsWith('call.') ? 'test' : (record.agent ?? 'test')
    const columns = [
      (record.t / 1000).toFixed(3).padStart(7),
      oneLine(actor).padEnd(width),
      oneLine(record.type).padEnd(17),
      summarise(record, 100),
    ]
    return `${isTrouble(record) ? '!' : ' '}${[...columns, ...(notes.get(record.seq) ?? []).map((text) => oneLine(text))].join('  ')}`.trimEnd()
  }
}

/** A line for each record, and each screen in full under its line. */
export function printRecords(shown: readonly TraceRecord[], print: (record: TraceRecord) => string): string[] {
  return shown.flatMap((record) => [
    print(record),
    ...(record.type === 'screen' ? drawScreenshot(record).map((line) => ' '.repeat(10) + line) : []),
  ])
}

/** The last things that happened before the test failed, any earlier message that went wrong, and the screens. */
export function failureTimeline(trace: Trace): string[] {
  const { records } = trace
  const arrows = traceArrows(trace)
  const end = records.findIndex(({ type }) => type === 'failure')
  const before = records
    .slice(0, end === -1 ? undefined : end + 1)
    .filter((record) => !isDetail(record) && !['screen', 'helper.in', 'helper.out'].includes(record.type))
  const wrong = new Set(
    arrows.flatMap(({ status, sent, delivered }) =>
      status === 'lost' || status === 'unknown' ? sent : status === 'duplicate' ? delivered : [],
    ),
  )
  const earlier = before.slice(0, -AROUND_FAILURE)
  const print = linePrinter(records, arrows)
  return [
    ...earlier
      .filter(({ seq }) => wrong.has(seq))
      .slice(-3)
      .map(print),
    ...(earlier.length > 0 ? ['     ...'] : []),
    ...before.slice(-AROUND_FAILURE).map(print),
    ...lastScreenshots(records),
  ]
}
