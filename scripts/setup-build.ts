/** Vitest global setup: the tests that import 'agent-troupe/...' run against a fresh build. */
export async function setup(): Promise<void> {
  // .ci/run builds once for all its suites.
  if (!process.env.SKIP_BUILD) await import('./build.mjs')
}
