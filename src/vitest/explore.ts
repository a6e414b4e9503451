import { dirname } from 'node:path'
import type { TestAPI, TestContext } from 'vitest'
import { now } from '../events/timeline.ts'
import type { explore, replay, System } from '../explore/index.ts'
import type { Context } from '../explore/trials.ts'
import { attachTrace } from './attach.ts'
import { test as base, type TroupeFixtures } from './fixture.ts'
import { dieWithVitest } from './orphan.ts'

export interface ExploreFixtures {
  explore: typeof explore
  replay: typeof replay
}

/** Vitest's `test`, with the fixtures `troupe`, `explore` and `replay`. The last two load only when they are called. */
export const test: TestAPI<TroupeFixtures & ExploreFixtures> = base.extend<ExploreFixtures>({
  async explore({ task, signal, annotate }, use) {
    const [complete, context] = inTest({ task, signal, annotate })
    const stopWatching = dieWithVitest()
    await use(async (system, options = {}) =>
      (await import('../explore/search.ts')).search(complete(system), options, context),
    )
    stopWatching()
  },
  async replay({ task, signal, annotate }, use) {
    const [complete, context] = inTest({ task, signal, annotate })
    const stopWatching = dieWithVitest()
    await use(async (system, steps) =>
      (await import('../explore/replay.ts')).replaySteps(complete(system), steps, context),
    )
    stopWatching()
  },
})

function inTest(test: Pick<TestContext, 'task' | 'signal' | 'annotate'>): [(system: System) => System, Context] {
  const { task, signal } = test
  return [
    (system) => ({ baseDir: dirname(task.file.filepath), ...system }),
    {
      test: { title: task.fullTestName, file: task.file.name },
      signal,
      deadline: now() + (task.timeout || Number.POSITIVE_INFINITY),
      onTrace: (trace) => attachTrace(test, trace),
    },
  ]
}
