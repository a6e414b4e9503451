// All that the explorer uses of this folder.
import { stale, tear } from './kinds/crashes.ts'
import type { FaultDefinition } from './kinds/definition.ts'
import { cut, delay, failStart, jumpClock, split } from './kinds/intercepted.ts'
import { freeze, hold, kill, restart, stop } from './kinds/signals.ts'

export { findHelper } from './helpers/helper.ts'
export { CannotInject, type FaultDefinition, type FaultTarget } from './kinds/definition.ts'
export { defineOwnFault, type Fault, type FaultInput } from './kinds/own.ts'

/** Those that a system gets unless it lists its `faults`. */
export const DEFAULT_FAULTS = { kill, stop, restart, freeze, hold }

const BUILT_IN = { ...DEFAULT_FAULTS, failStart, cut, delay, split, tear, stale, jumpClock }

/** `hold` keeps an agent busy: its model does not answer until the release. */
export type FaultKind = keyof typeof BUILT_IN

export const BUILT_IN_FAULTS: Record<FaultKind, FaultDefinition> = BUILT_IN
