import { dirname } from 'node:path'
import type { TestAPI, TestContext } from 'vitest'
import { now } from '../base/clock.ts'
import { TrackedPromise } from '../base/tracked-promise.ts'
import type { ExploreOptions, explore, replay, Step, System } from '../features/explore/index.ts'
import type { Context } from '../features/explore/trials.ts'
import { attachTrace } from './attach.ts'
import { test as base, type TroupeFixtures } from './fixture.ts'
import { dieWithVitest } from './orphan.ts'

export interface ExploreFixtures {
  explore: typeof explore
  replay: typeof replay
}

/** Vitest's `test`, with the fixtures `troupe`, `explore` and `replay`. The last two load only when they are called. */
export const test: TestAPI<TroupeFixtures & ExploreFixtures> = base.extend<ExploreFixtures>({
  explore: ({ task, signal, annotate }, use) =>
    inTest({ task, signal, annotate }, use, async (system, options: ExploreOptions = {}, context) =>
      (await import('../features/explore/search.ts')).search(system, options, context),
    ),
  replay: ({ task, signal, annotate }, use) =>
    inTest({ task, signal, annotate }, use, async (system, steps: readonly Step[], context) =>
      (await import('../features/explore/replay.ts')).replaySteps(system, steps, context),
    ),
})

async function inTest<Input, Result>(
  test: Pick<TestContext, 'task' | 'signal' | 'annotate'>,
  use: (fixture: (system: System, input?: Input) => Promise<Result>) => Promise<void>,
  play: (system: System, input: Input, context: Context) => Promise<Result>,
): Promise<void> {
  const { task } = test
  const over = new AbortController()
  const context: Context = {
    test: { title: task.fullTestName, file: task.file.name },
    baseDir: dirname(task.file.filepath),
    signal: AbortSignal.any([test.signal, over.signal]),
    deadline: now() + (task.timeout || Number.POSITIVE_INFINITY),
    onTrace: (trace) => attachTrace(test, trace),
  }
  const calls: TrackedPromise<Result>[] = []
  const stopWatching = dieWithVitest()
  await use((system, input) => {
    const call = TrackedPromise.of(play(system, input as Input, context))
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
