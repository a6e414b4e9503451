export interface Conditions {
  /** Resolves as soon as `holds()` is true: now, or at a later `check()`. */
  until(holds: () => boolean): Promise<void>
  /** Says that the state may have changed. */
  check(): void
}

/** Waits on state that a host's messages change. */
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
