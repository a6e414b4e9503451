import type { FaultKind } from '../types.ts'
import { stale, tear } from './crashes.ts'
import type { FaultDefinition } from './definition.ts'
import { cut, delay, failStart, jumpClock, split } from './intercepted.ts'
import { freeze, hold, kill, restart, stop } from './process.ts'

/** Those that a system gets unless it lists its `faults`. No operation can have one of their names. */
export const DEFAULT_FAULTS = { kill, stop, restart, freeze, hold }

/** A new kind is a `FaultDefinition` in a file of its own, with its name here and in `FaultKind`. */
export const BUILT_IN_FAULTS: Record<FaultKind, FaultDefinition> = {
  ...DEFAULT_FAULTS,
  failStart,
  cut,
  delay,
  split,
  tear,
  stale,
  jumpClock,
}
