import { randomUUID } from 'node:crypto'
import { join, resolve } from 'node:path'
import type { TroupeInternals } from '../../core/internals.ts'
import { removeOldTraces, traceName } from './folder.ts'
import type { TraceStatus } from './format.ts'
import { recordTimeline } from './recorder.ts'
import { TraceWriter } from './writer.ts'

export type TraceMode = 'on' | 'off' | 'onFailure'

/** The test that a troupe belongs to. */
export interface TestInfo {
  title: string
  /** From `root`. */
  file?: string
  /** The test's id and, after a slash, what tells its attempts apart. It is the same from run to run. */
  id: string
  /** Counted from 1. */
  attempt?: number
  /** Only for a first attempt: the `id` that a retry has, counted from 1. */
  retryId?(retry: number): string
  /** The folder that gets `test-results`. */
  root: string
  /** Ends the test as skipped, by throwing. */
  skip?(reason: string): never
}

export function traceMode(): TraceMode {
  const given = process.env.TROUPE_TRACE
  if (!given) return 'onFailure'
  if (given === 'on' || given === 'off') return given
  throw new TypeError(
    `TROUPE_TRACE must be on or off, got '${given}'. Leave it unset to keep the traces of failed tests.`,
  )
}

export function traceFolder({ title, id, root }: TestInfo): string {
  return join(resolve(root, process.env.TROUPE_TRACE_DIR || 'test-results'), traceName(title, id))
}

/** Starts to write the troupe's trace. `end` ends the trace, and returns it if it is kept. */
export function startTrace(
  { timeline, redactor, options }: TroupeInternals,
  mode: TraceMode,
  test: TestInfo | undefined,
): { writer?: TraceWriter; end(status: TraceStatus): TraceWriter | undefined } {
  // Outside a test nobody knows of a failure, so a file is only written on request.
  if (mode === 'off' || (mode === 'onFailure' && !test)) return { end: () => undefined }
  const { title, file, id, root } = test ?? { title: 'troupe', id: randomUUID(), root: process.cwd() }
  const dirOf = (attempt: string): string => traceFolder({ title, root, id: attempt })
  // An earlier run may have needed more attempts than this one will.
  if (test?.retryId) for (let retry = 1; removeOldTraces(dirOf(test.retryId(retry))); ) retry++
  const header = {
    title,
    file,
    test: test && id.split('/')[0],
    attempt: test?.attempt,
    described: options.messages !== undefined,
  }
  const writer = new TraceWriter(dirOf(id), header, redactor)
  recordTimeline(timeline, writer, root)
  const end = (status: TraceStatus): TraceWriter | undefined => {
    if (!writer.isOpen) return undefined
    timeline.note({ type: 'end', status })
    const keep = mode === 'on' || status === 'failed'
    writer.close({ keep })
    return keep ? writer : undefined
  }
  return { writer, end }
}
