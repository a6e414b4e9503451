import type { TrackedPromise } from '../base/tracked-promise.ts'

export interface MatcherResult {
  pass: boolean
  message(): string
}

/**
 * What a matcher returns for a check that rejects with its own explanation. Vitest calls `then()` on it and gives the
 * test the outcome. Only the test's wait for that counts, so that the troupe knows of an assertion without `await`.
 */
export function resultOf(check: TrackedPromise<unknown>, pass = true): Promise<MatcherResult> {
  const result = check.follow((): MatcherResult => ({ pass, message: () => '' }))
  // biome-ignore lint/suspicious/noThenProperty: Vitest takes it for a promise
  return { then: result.follow.bind(result) } as unknown as Promise<MatcherResult>
}
