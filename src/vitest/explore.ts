import { dirname } from 'node:path'
import type { TestAPI, TestContext } from 'vitest'
import { now } from '../base/clock.ts'
import { TrackedPromise } from '../base/tracked-promise.ts'
import type { Context } from '../features/explore/context.ts'
import type { ExploreOptions, explore, replay, Step, System } from '../features/explore/index.ts'
import { attachTrace } from './attach.ts'
import { test as base, type TroupeFixtures } from './fixture.ts'
import { dieWithVitest } from './orphan.ts'
import { type FailedTraces, testInfo } from './report.ts'

export interface ExploreFixtures {
  explore: typeof explore
  replay: typeof replay
}

/** A fixture of `base` that its public type leaves out. */
interface Failures {
  _troupeFailures: FailedTraces
}

const inner = base as TestAPI<TroupeFixtures & Failures>

/** Vitest's `test`, with the fixtures `troupe`, `explore` and `replay`. The last two load only when they are called. */
export const test: TestAPI<TroupeFixtures & ExploreFixtures> = inner.extend<ExploreFixtures>({
  explore: ({ task, signal, annotate, _troupeFailures }, use) =>
    inTest(
      'explore',
      { task, signal, annotate, _troupeFailures },
      use,
      async (system, options: ExploreOptions = {}, context) =>
        (await import('../features/explore/search.ts')).search(system, options, context),
    ),
  replay: ({ task, signal, annotate, _troupeFailures }, use) =>
    inTest(
      'replay',
      { task, signal, annotate, _troupeFailures },
      use,
      async (system, steps: readonly Step[], context) =>
        (await import('../features/explore/replay.ts')).replaySteps(system, steps, context),
    ),
})

async function inTest<Input, Result>(
  fixture: keyof ExploreFixtures,
  test: Pick<TestContext, 'task' | 'signal' | 'annotate'> & Failures,
  use: (fixture: (system: System, input?: Input) => Promise<Result>) => Promise<void>,
  play: (system: System, input: Input, context: Context) => Promise<Result>,
): Promise<void> {
  const { task } = test
  const over = new AbortController()
  const context: Omit<Context, 'test'> = {
    baseDir: dirname(task.file.filepath),
    signal: AbortSignal.any([test.signal, over.signal]),
    deadline: now() + (task.timeout || Number.POSITIVE_INFINITY),
    onTrace(trace) {
      test._troupeFailures.set(task, trace)
      return attachTrace(test, trace)
    },
  }
  const calls: TrackedPromise<Result>[] = []
  const stopWatching = dieWithVitest()
  await use((system, input) => {
    // Each call has a trace of its own, under a name that the next run of the test uses again.
    const { retryId: _, id, ...info } = testInfo(task)
    const own = { ...info, id: `${id}/${fixture}/${calls.length}` }
    const call = TrackedPromise.of(play(system, input as Input, { ...context, test: own }))
    calls.push(call)
    return call
  })
  // After a timeout too, the processes have to be gone before the next test starts or the worker ends.
  over.abort(new Error('The test ended first. Put `await` before explore() and replay().'))
  const forgotten = calls.filter(({ awaited }) => !awaited)
  await Promise.allSettled(calls)
  stopWatching()
  await Promise.all(forgotten)
}
