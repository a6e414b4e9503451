import type { TroupeInternals } from './internals.ts'

/** Reports a fault that a host passes over. Under `strict` it fails the test, if that is still running. */
export function warnOrFail(troupe: TroupeInternals, message: string): void {
  if (troupe.options.strict && !troupe.signal.aborted) troupe.fail(new Error(message))
  else troupe.warnings.warn(message)
}
