// Prints what a terminal showed, from a trace's `screen` records.
import type { RecordOf, TraceRecord } from './format.ts'
import { oneLine } from './summary.ts'

export type Screenshot = Pick<RecordOf<'screen'>, 'name' | 'cols' | 'rows' | 'text'>

/** A title, and the rows behind a margin. */
export function drawScreenshot({ name, cols, rows, text }: Screenshot): string[] {
  const lines = text.split('\n').map((line) => `│${oneLine(line, 2000)}`)
  return [oneLine(`${titleOf(name)} ${cols}x${rows}`), ...lines]
}

/** The last screen of each terminal, unless a failure shows it already. */
export function lastScreenshots(records: readonly TraceRecord[]): string[] {
  const last = new Map<string, RecordOf<'screen'>>()
  for (const record of records) if (record.type === 'screen') last.set(record.name, record)
  const failures = records.flatMap((record) => (record.type === 'failure' ? record.text : []))
  return [...last.values()]
    .filter(({ name }) => !failures.some((text) => text.includes(titleOf(name))))
    .flatMap((screen) => ['', ...drawScreenshot(screen)])
}

function titleOf(name: string): string {
  return `┌ ${name},`
}
