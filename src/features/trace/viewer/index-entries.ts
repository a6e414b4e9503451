import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { traceName } from '../folder.ts'
import type { Trace } from '../format.ts'
import type { IndexEntry } from './data.ts'

type FoundTrace = Trace & { path?: string }

export function indexEntries(traces: readonly FoundTrace[]): IndexEntry[] {
  const runs = Map.groupBy(traces, caseId)
  return traces.map((trace) => {
    const { header, records, status } = trace
    return {
      id: `${testId(trace)}.${runId(trace)}`,
      title: header.title,
      file: header.file,
      attempt: nameAttempt(trace, runs.get(caseId(trace)) ?? []),
      status,
      failure: records.find((record) => record.type === 'failure')?.text.split('\n')[0],
      events: records.length,
      duration: records.at(-1)?.t ?? 0,
    }
  })
}

function testId({ header: { title, file } }: Trace): string {
  return traceName(title, JSON.stringify([file, title]))
}

// Several cases of a `test.for` may have one title.
function caseId(trace: Trace): string {
  return `${testId(trace)}/${trace.header.test}`
}

function runId({ header: { started, attempt, test }, path = '' }: FoundTrace): string {
  return createHash('sha256')
    .update(JSON.stringify([started, attempt, basename(path)]) + (test ?? ''))
    .digest('hex')
    .slice(0, 6)
}

// Repeats, shards and traces that record no attempt are told apart by when they started.
function nameAttempt(trace: Trace, runs: readonly Trace[]): string | undefined {
  const { attempt = 1 } = trace.header
  if (runs.length === 1 && attempt === 1) return undefined
  if (new Set(runs.map(({ header }) => header.attempt ?? 1)).size === runs.length) return `attempt ${attempt}`
  const inOrder = runs.toSorted((a, b) => a.header.started - b.header.started)
  return `attempt ${inOrder.indexOf(trace) + 1} of ${runs.length}`
}
