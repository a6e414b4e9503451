import { expect, vi } from 'vitest'
import { followSlowHosts } from '../base/slow-hosts.ts'
import { vitestConfig } from '../base/vitest-internals.ts'
import { inspectedAgents } from '../features/debugger/inspect.ts'
import { matchers, type TroupeMatchers } from './matchers.ts'

declare module 'vitest' {
  // Vitest 4 and 5 give it different type parameters, which a declaration may leave out.
  interface Matchers extends TroupeMatchers {}
}

expect.extend(matchers)
// Vitest's default of 5 s is less than a few boots take on a busy machine. Any other setting is left alone.
let testTimeout = 5000
followSlowHosts((factor) => {
  if (vitestConfig()?.testTimeout !== testTimeout) return
  testTimeout = factor * 60_000
  vi.setConfig({ testTimeout })
})
if (inspectedAgents().length > 0) vi.setConfig({ testTimeout: 0, hookTimeout: 0 })

export { test } from './explore.ts'
export { expect }
