import { controlOf } from './gate.ts'
import { mayHideGates } from './hidden-gates.ts'
import { stepsIn } from './nesting.ts'
import type { Gate, Step } from './steps.ts'

/** Rejects `arrived` on a mock's gates when the mock ends, so that no test waits for ever. */
export interface GateKeeper {
  watch(step: Step, position: string): void
  close(): void
}

export function createGateKeeper(label: string, signal: AbortSignal | undefined, onRelease?: () => void): GateKeeper {
  const watched = new Map<Gate | 'functions', () => void>()
  let ended = false

  const end = (): void => {
    if (ended) return
    ended = true
    signal?.removeEventListener('abort', end)
    for (const abandon of watched.values()) abandon()
  }

  const keep = (key: Gate | 'functions', attach: () => (reason: unknown) => void, where: string): void => {
    if (watched.has(key)) return
    const detach = attach()
    const abandon = (): void =>
      detach(signal?.aborted ? signal.reason : new Error(`${label} was closed before a request reached ${where}.`))
    watched.set(key, abandon)
    if (ended) abandon()
  }

  const watch: GateKeeper['watch'] = (step, position) => {
    if (typeof step === 'function') keep('functions', mayHideGates, 'the gate. No function in its script returned it')
    else if (step.type === 'gate') keep(step, () => controlOf(step).attach(onRelease), `the gate in ${position}`)
    for (const inner of stepsIn(step)) watch(inner, position)
  }

  if (signal?.aborted) end()
  else signal?.addEventListener('abort', end)
  return { watch, close: end }
}
