/** Vitest global setup: the tests that import 'agent-troupe/...' run against a fresh build. */
export async function setup(): Promise<void> {
  await import('./build.mjs')
}
