import { relative } from 'node:path'
import type { TestContext } from 'vitest'
import type { TestInfo } from '../driver/tracing.ts'
import type { RunningTroupe } from '../driver/troupe.ts'
import { readTrace } from '../trace/read.ts'
import { failureTimeline } from '../trace/text.ts'
import type { TraceWriter } from '../trace/writer.ts'

type Task = TestContext['task']

interface ReportedError {
  message?: string
  stack?: string
}

export function testInfo({ id, fullTestName, file, result }: Task): TestInfo {
  const attempt = `${result?.repeatCount ?? 0}/${result?.retryCount ?? 0}`
  return { title: fullTestName, file: file.name, id: `${id}/${attempt}`, root: process.cwd() }
}

/** Ends the trace of an attempt and, if it is kept, tells Vitest's reports about it. */
export async function reportTrace(troupe: RunningTroupe, task: Task, errors: readonly ReportedError[]): Promise<void> {
  troupe.noteFailures(errors)
  const hasFailed = errors.length > 0 !== Boolean(task.fails)
  const trace = troupe.endTrace(task.result?.state === 'skip' ? 'skipped' : hasFailed ? 'failed' : 'passed')
  const last = errors.at(-1)
  if (trace && last) appendTo(last, await traceNote(trace))
}

/** What to add to a failed test's error: what led up to it, and the command that opens the rest. */
async function traceNote({ file, dir }: TraceWriter): Promise<string> {
  const path = relative(process.cwd(), dir)
  const command = `troupe show ${/^[\w./\\-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`}`
  return ['', '', 'Timeline:', ...failureTimeline(await readTrace(file)), '', `Trace:          ${command}`].join('\n')
}

/** Reporters print an error's message or its stack, so both get it. */
function appendTo(error: ReportedError, note: string): void {
  const { message = '', stack } = error
  error.message = message + note
  if (message && stack) error.stack = stack.replace(message, () => message + note)
}
