import { dirname } from 'node:path'
import { test as base, type TestAPI, type TestContext } from 'vitest'
import type { Troupe, TroupeOptions } from '../core/types.ts'
import type { Outcome } from '../core/verdict.ts'
import { openTroupe } from '../features/open-troupe.ts'
import { dieWithVitest } from './orphan.ts'
import { setTestTroupe } from './owners.ts'
import { type FailedTraces, reportTrace, summariseFailures, testInfo } from './report.ts'
import { FileReuse } from './reuse.ts'

export interface TroupeFixtures {
  troupe: Troupe
  /** Set it with `test.override({ troupeOptions })` or `test.extend`. */
  troupeOptions: TroupeOptions
}

/**
 * Vitest's `test`, with a fresh troupe for each attempt of each test that asks for one.
 *
 * @example
 * test('it answers', async ({ troupe }) => {
 *   const { agent } = await troupe.spawn({ agent: { host: dsh(), script: [text('hello')] } })
 *   expect((await agent.prompt('hi')).text).toBe('hello')
 * })
 */
export const test: TestAPI<TroupeFixtures> = base.extend<
  TroupeFixtures & { _troupeFailures: FailedTraces; _troupeReuse: FileReuse }
>({
  troupeOptions: {},
  _troupeFailures: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const failedTraces: FailedTraces = new Map()
      await use(failedTraces)
      await summariseFailures(failedTraces)
    },
    { scope: 'file' },
  ],
  _troupeReuse: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const reuse = new FileReuse()
      await use(reuse)
      await reuse.close()
    },
    { scope: 'file' },
  ],
  async troupe({ task, signal, troupeOptions, onTestFinished, annotate, skip, _troupeFailures, _troupeReuse }, use) {
    // A retry still carries the errors of the attempts before it.
    const earlierErrors = task.result?.errors?.length ?? 0
    const ownErrors = () => task.result?.errors?.slice(earlierErrors) ?? []
    const stopWatching = dieWithVitest()
    try {
      const pool = troupeOptions?.reuse ? await _troupeReuse.pool() : undefined
      const troupe = await openTroupe(
        { baseDir: dirname(task.file.filepath), ...troupeOptions },
        { ...testInfo(task), skip },
        pool && { pool, fresh: Boolean(task.result?.retryCount) },
      )
      setTestTroupe(task, troupe)
      // Runs after every fixture's teardown, when all of the test's errors are known.
      onTestFinished(() => reportTrace(troupe, { task, annotate }, ownErrors(), _troupeFailures))
      const { lease } = troupe
      if (lease) onTestFinished(() => pool?.giveBack(lease, { passed: ownErrors().length === 0 }))
      // These run last to first, so a recording that cannot be saved is on the trace.
      onTestFinished(() =>
        task.result?.state === 'pass' && ownErrors().length === 0 && !task.fails ? troupe.saveRecordings() : undefined,
      )
      await use(troupe)
      troupe.noteFailures(ownErrors())
      await troupe.finish(outcomeOf(task, signal, earlierErrors))
    } finally {
      stopWatching()
    }
  },
})

function outcomeOf({ result }: TestContext['task'], signal: AbortSignal, earlierErrors: number): Outcome {
  if (result?.state === 'skip') return 'skipped'
  if ((result?.errors?.length ?? 0) === earlierErrors) return 'passed'
  return signal.aborted ? 'timedOut' : 'failed'
}
