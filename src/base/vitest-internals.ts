// Every use of Vitest's internals. Check each when Vitest changes: src/vitest/internals.test.ts has a test for it.
// It must not import Vitest, since the mock uses it and also runs without Vitest.
import { isMainThread } from 'node:worker_threads'

interface WorkerConfig {
  root?: string
  testTimeout?: number
  coverage?: { enabled?: boolean }
}

/** A test, a `describe` block or a file. */
export interface VitestTask {
  type: string
  id: string
  name: string
  file: { name: string }
  fails?: boolean
  result?: { state: string; errors?: { message?: string; stack?: string }[] }
  context?: { onTestFinished(callback: () => Promise<void>): void }
}

function worker(): { config?: WorkerConfig; filepath?: string; current?: VitestTask } | undefined {
  return Reflect.get(globalThis, '__vitest_worker__')
}

/** The settings of the running project, for which Vitest has no public way. Outside Vitest there are none. */
export function vitestConfig(): WorkerConfig | undefined {
  return worker()?.config
}

/** The test file that is running, for code that cannot import Vitest. */
export function vitestTestFile(): string | undefined {
  return worker()?.filepath
}

/** The test that is running or, in `beforeAll` and between tests, its suite. */
export function vitestTask(): VitestTask | undefined {
  return worker()?.current
}

/** Whether `coverage.include` and `coverage.exclude` let a file into the report. It takes Vitest itself. */
export function isInCoverage(vitest: object, file: string): boolean {
  return (vitest as { coverageProvider: { isIncluded(file: string): boolean } }).coverageProvider.isIncluded(file)
}

/** The test that started last in this worker. Early versions of Vitest 4 do not tell a matcher its test. */
export function currentTask(): object | undefined {
  const task = vitestTask()
  return task?.type === 'test' ? task : undefined
}

/** The process that runs the tests: Vitest's own, if this is one of its forked workers. */
export function runnerPid(): number {
  const isForkedWorker = process.env.VITEST_WORKER_ID !== undefined && isMainThread && process.send !== undefined
  return isForkedWorker ? process.ppid : process.pid
}

/** Which snapshots Vitest would write: `all`, `new` or `none`. It takes `expect.getState()`. */
export function snapshotUpdateMode({ snapshotState }: { snapshotState: object }): string {
  // The second is Vitest 4's.
  return Reflect.get(snapshotState, 'snapshotUpdateState') ?? Reflect.get(snapshotState, '_updateSnapshot')
}

/**
 * `annotate` refuses a test that has a result, and only the result says whether a trace is kept. `recordArtifact` would
 * accept it, but neither the terminal nor JUnit shows artifacts. The state is back before any other code runs.
 */
export function asIfRunning<T>({ result }: { result?: { state: string } }, work: () => T): T {
  if (!result) return work()
  const { state } = result
  result.state = 'run'
  try {
    return work()
  } finally {
    result.state = state
  }
}
