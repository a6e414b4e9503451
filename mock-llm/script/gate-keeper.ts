import { controlOf } from './gate.ts'
import type { Gate, Step } from './steps.ts'

/** Sees to it that nobody waits for a gate of a mock that has ended. */
export interface GateKeeper {
  watch(step: Step, position: string): void
  close(): void
}

export function createGateKeeper(label: string, signal: AbortSignal | undefined): GateKeeper {
  const watched = new Map<Gate, () => void>()
  let ended = false

  const end = (): void => {
    if (ended) return
    ended = true
    signal?.removeEventListener('abort', end)
    for (const abandon of watched.values()) abandon()
  }

  const reasonFor = (position: string): unknown =>
    signal?.aborted ? signal.reason : new Error(`${label} was closed before a request reached the gate in ${position}.`)

  const watch: GateKeeper['watch'] = (step, position) => {
    for (const gate of gatesIn(step)) {
      if (watched.has(gate)) continue
      const detach = controlOf(gate).attach()
      const abandon = (): void => detach(reasonFor(position))
      watched.set(gate, abandon)
      if (ended) abandon()
    }
  }

  if (signal?.aborted) end()
  else signal?.addEventListener('abort', end)
  return { watch, close: end }
}

function gatesIn(step: Step | undefined): Gate[] {
  if (step === undefined || typeof step === 'function') return []
  if (step.type === 'gate') return [step, ...gatesIn(step.step)]
  if (step.type === 'reply') return step.parts.flatMap(gatesIn)
  if (step.type === 'when') return step.steps.flatMap(gatesIn)
  return step.type === 'repeat' ? gatesIn(step.step) : []
}
