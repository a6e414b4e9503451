import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'

const closers = new WeakMap<TroupeInternals, (() => Promise<unknown>)[]>()

/** The troupe stops no agent until `close` has ended, so that a program cannot crash for the loss of one. */
export function closeBeforeAgents(troupe: TroupeInternals, close: () => Promise<unknown>): void {
  closers.set(troupe, [...(closers.get(troupe) ?? []), close])
}

export function closeTerminals(troupe: TroupeInternals): Extension {
  return {
    beforeStop: async () => void (await Promise.allSettled((closers.get(troupe) ?? []).map((close) => close()))),
  }
}
