import { AsyncLocalStorage } from 'node:async_hooks'

/**
 * A gate inside a step function is hidden from its mock until the function returns it. Any open mock with a function
 * may still do that, so the wait for such a gate is hopeless only once the last of them has ended. These mocks are
 * counted for each test, so that those of another test have no say. The mock knows no test runner, so a test is told
 * by its async context.
 */
export interface TestScope {
  /** How many mocks with a function in their script are open. */
  open: number
  /** Replaced each time that `open` falls to 0. */
  lastEnd?: { readonly reason: unknown }
  readonly waiting: Set<(reason: unknown) => void>
}

interface Shared {
  readonly scopes: AsyncLocalStorage<TestScope>
  readonly mocks: { open: number; started: number }
}

// Shared, so that it still works when a test runner has loaded this module twice.
const KEY = Symbol.for('agent-troupe.test-scopes')
const global = globalThis as { [KEY]?: Shared }
global[KEY] ??= { scopes: new AsyncLocalStorage(), mocks: { open: 0, started: 0 } }
const { scopes, mocks } = global[KEY]

/** The mocks with a function in their script, of all tests. */
export const mocksWithFunctions: Readonly<Shared['mocks']> = mocks

/** The caller's scope. A new one lasts for the rest of the calling test, if no `await` stands between it and this call. */
export function enterTestScope(): TestScope {
  const scope = scopes.getStore() ?? { open: 0, waiting: new Set() }
  scopes.enterWith(scope)
  return scope
}

/** A mock has a function in its script. It calls the result when it ends. */
export function mayHideGates(): (reason: unknown) => void {
  const scope = enterTestScope()
  scope.open++
  mocks.open++
  mocks.started++
  return (reason) => {
    mocks.open--
    if (--scope.open > 0) return
    scope.lastEnd = { reason }
    for (const abandon of scope.waiting) abandon(reason)
    scope.waiting.clear()
  }
}
