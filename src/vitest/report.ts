import type { TestContext } from 'vitest'
import type { TracedTroupe } from '../features/open-troupe.ts'
import { addTimeline, appendTo, type ReportedError } from '../features/trace/failure-note.ts'
import { readTrace } from '../features/trace/read.ts'
import { showCommand } from '../features/trace/show-command.ts'
import type { TestInfo } from '../features/trace/start.ts'
import type { TraceWriter } from '../features/trace/writer.ts'
import { attachTrace, attachWarnings } from './attach.ts'
import { addToJobSummary } from './job-summary.ts'
import { titleOf } from './owners.ts'
import { keptNote } from './reuse.ts'

type Task = TestContext['task']

/** The trace of each test's latest failed attempt, or the last one that its exploration has kept. */
export type FailedTraces = Map<Task, Pick<TraceWriter, 'dir' | 'file'>>

export function testInfo(task: Task): TestInfo {
  const { id, file, result } = task
  const { repeatCount = 0, retryCount = 0 } = result ?? {}
  const idOf = (retry: number): string => `${id}/${repeatCount}/${retry}`
  const retryId = retryCount === 0 ? idOf : undefined
  return {
    title: titleOf(task),
    file: file.name,
    id: idOf(retryCount),
    attempt: retryCount + 1,
    retryId,
    root: process.cwd(),
  }
}

/** Ends the trace of an attempt and, if it is kept, tells Vitest's reports about it. */
export async function reportTrace(
  troupe: TracedTroupe,
  context: Pick<TestContext, 'task' | 'annotate'>,
  errors: readonly ReportedError[],
  failedTraces: FailedTraces,
): Promise<void> {
  const { task } = context
  troupe.noteFailures(errors)
  for (const error of errors) appendTo(error, troupe.versions.noteFor(error.message))
  const last = errors.at(-1)
  if (last && troupe.lease) appendTo(last, keptNote(troupe.lease))
  await attachWarnings(context, troupe.warnings).catch(warn("attach a warning to Vitest's report"))
  const hasFailed = errors.length > 0 !== Boolean(task.fails)
  const status = task.result?.state === 'skip' ? 'skipped' : hasFailed ? 'failed' : 'passed'
  const trace = troupe.endTrace(status)
  if (!trace) return
  if (status === 'failed') failedTraces.set(task, trace)
  if (last) addTimeline(last, await readTrace(trace.file), trace.dir)
  await attachTrace(context, trace).catch(warn("attach a trace to Vitest's report"))
}

/** For the end of a test file: only then is it certain that no retry follows a failed attempt. */
export async function summariseFailures(failedTraces: FailedTraces): Promise<void> {
  const summary = process.env.GITHUB_STEP_SUMMARY
  if (!summary) return
  for (const [task, { file, dir }] of failedTraces) {
    if (task.result?.state !== 'fail') continue
    await readTrace(file)
      .then((trace) => trace.status === 'failed' && addToJobSummary(summary, trace, showCommand(dir)))
      .catch(warn('write the job summary'))
  }
}

/** A report that cannot be written does not change a test's result. */
function warn(action: string): (error: Error) => void {
  return ({ message }) => void process.stderr.write(`agent-troupe cannot ${action}: ${message}\n`)
}
