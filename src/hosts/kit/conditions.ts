export interface Conditions {
  /** Resolves as soon as `holds()` is true: now, or at a later `check()`. */
  until(holds: () => boolean): Promise<void>
  /** Tests the waiting conditions again. Call it whenever the state may have changed. */
  check(): void
}

/** Lets an adapter wait until a condition holds, on state that it updates from the host's messages. */
export function createConditions(): Conditions {
  const waiting = new Map<() => void, () => boolean>()
  return {
    until: (holds) => new Promise((resolve) => (holds() ? resolve() : waiting.set(resolve, holds))),
    check() {
      for (const [resolve, holds] of waiting) {
        if (!holds()) continue
        waiting.delete(resolve)
        resolve()
      }
    },
  }
}
