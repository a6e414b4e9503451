import type { TestProject } from 'vitest/node'

/** Vitest global setup: the tests that import 'agent-troupe/...' run against a fresh build. */
export async function setup(project: TestProject): Promise<void> {
  if (project.isRootProject()) await import('./build.mjs')
}
