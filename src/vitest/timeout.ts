import { vi } from 'vitest'

const VITEST_DEFAULT_MS = 5000
const TEST_TIMEOUT_MS = 60_000

/**
 * Vitest's default is less than a few boots take on a busy machine, and less than one wait may. A timeout that the
 * project has set to anything else is left alone.
 */
export function raiseDefaultTimeout(): void {
  // Vitest has no public way to read the setting before a test is collected.
  const worker: { config?: { testTimeout?: number } } | undefined = Reflect.get(globalThis, '__vitest_worker__')
  if (worker?.config?.testTimeout === VITEST_DEFAULT_MS) vi.setConfig({ testTimeout: TEST_TIMEOUT_MS })
}
