// If a block throws and a disposal of its `await using` then throws too, the result is a SuppressedError, whose message names neither.
import { vitestTask } from './vitest-internals.ts'

interface MaybeSuppressed {
  name?: string
  message?: string
  stack?: string
  error?: unknown
  suppressed?: unknown
}

/** The errors inside a SuppressedError, that of the block first. Any other error stands for itself. */
export function unwrapSuppressed(error: unknown): unknown[] {
  const { name, suppressed, error: later } = (error ?? {}) as MaybeSuppressed
  return name === 'SuppressedError' ? [suppressed, later].flatMap(unwrapSuppressed) : [error]
}

/** Call it from a disposal that is about to throw. Vitest then reports the errors inside in place of their wrapper. */
export function unwrapInTestReport(): void {
  const task = vitestTask()
  task?.context?.onTestFinished(async () => {
    if (task.result?.errors) task.result.errors = task.result.errors.flatMap(unwrapSuppressed) as MaybeSuppressed[]
  })
}
