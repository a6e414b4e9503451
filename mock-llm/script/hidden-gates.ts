/**
 * A gate inside a step function is hidden from its mock until the function returns it. Any open mock with a function
 * may still do that, so the wait for such a gate is hopeless only once the last of them has ended.
 */
export interface HiddenGates {
  /** How many mocks with a function in their script are open. */
  open: number
  /** How many of them have ever started. */
  started: number
  /** Replaced each time that `open` falls to 0. */
  lastEnd?: { readonly reason: unknown }
  readonly waiting: Set<(reason: unknown) => void>
}

// Shared, so that it still works when a test runner has loaded this module twice.
const KEY = Symbol.for('agent-troupe.hidden-gates')
const shared = globalThis as { [KEY]?: HiddenGates }
shared[KEY] ??= { open: 0, started: 0, waiting: new Set() }

export const hiddenGates: HiddenGates = shared[KEY]

/** A mock has a function in its script. It calls the result when it ends. */
export function mayHideGates(): (reason: unknown) => void {
  hiddenGates.open++
  hiddenGates.started++
  return (reason) => {
    if (--hiddenGates.open > 0) return
    hiddenGates.lastEnd = { reason }
    for (const abandon of hiddenGates.waiting) abandon(reason)
    hiddenGates.waiting.clear()
  }
}
