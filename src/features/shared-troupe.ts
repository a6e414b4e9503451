// A troupe from `beforeAll` has no fixture to say how its tests went, so it follows each test that calls it.
import { type VitestTask, vitestTask } from '../base/vitest-internals.ts'
import { type TroupeInternals, troupeInternals } from '../core/internals.ts'
import type { RunningTroupe } from '../core/troupe.ts'
import type { Troupe } from '../core/types.ts'
import { addTimeline, type ReportedError } from './trace/failure-note.ts'
import type { TraceStatus } from './trace/format.ts'
import { readTrace } from './trace/read.ts'
import type { TestInfo } from './trace/start.ts'
import type { TraceWriter } from './trace/writer.ts'

type Open = (
  test: TestInfo,
) => Promise<
  RunningTroupe & { trace?: TraceWriter; endTrace(status: TraceStatus): unknown; saveRecordings(): Promise<void> }
>

// Tells apart the traces of several troupes of one suite.
const opened = new WeakMap<VitestTask, number>()

export async function openSharedTroupe(suite: VitestTask, open: Open): Promise<Troupe> {
  const number = (opened.get(suite) ?? 0) + 1
  opened.set(suite, number)
  const info = { title: suite.name, file: suite.file.name, id: `${suite.id}/${number}`, root: process.cwd() }
  const troupe = await open(info)
  const internals = troupeInternals(troupe) as TroupeInternals
  let hasFailed = false
  // The failures of earlier tests are in the trace too, and are not what this one's timeline leads up to.
  let explainedUpTo = 0

  const explain = async (errors: readonly ReportedError[]): Promise<void> => {
    const [last, { trace }] = [errors.at(-1), troupe]
    if (!last) return
    hasFailed = true
    troupe.noteFailures(errors)
    if (!trace?.isOpen) return
    const whole = await readTrace(trace.file)
    const records = whole.records.filter(({ type, seq }) => type !== 'failure' || seq > explainedUpTo)
    explainedUpTo = whole.records.at(-1)?.seq ?? 0
    addTimeline(last, { ...whole, records }, trace.dir)
  }

  const followed = new Set<VitestTask>()
  internals.timeline.subscribeToEntries(() => {
    const test = vitestTask()
    if (test?.type !== 'test' || test.result?.state !== 'run' || followed.has(test)) return
    followed.add(test)
    // A retry still carries the errors of the attempts before it.
    const earlierErrors = test.result.errors?.length ?? 0
    test.context?.onTestFinished(async () => {
      // The test's counts and negative assertions end with it.
      internals.actions++
      if (!test.fails) await explain(test.result?.errors?.slice(earlierErrors) ?? [])
      followed.delete(test)
    })
  })

  let closing: Promise<void> | undefined
  const close = async (): Promise<void> => {
    try {
      // These are the errors of `beforeAll`.
      await explain(suite.result?.errors ?? [])
      await troupe.finish('passed')
      if (!hasFailed) await troupe.saveRecordings()
    } catch (error) {
      await explain([error as Error])
      throw error
    } finally {
      troupe.endTrace(hasFailed ? 'failed' : 'passed')
    }
  }
  // Only the first call throws, as on any troupe.
  troupe.close = () => {
    if (closing) return closing.catch(() => {})
    closing = close()
    return closing
  }
  return troupe
}
