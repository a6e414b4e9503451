import type { LlmRequest } from '../conversation/request.ts'
import { hiddenGates } from './hidden-gates.ts'
import type { Answer, Gate } from './steps.ts'

/** The mock's side of a gate. */
export interface GateControl {
  /** Announces the request and resolves on release. */
  hold(request: LlmRequest): Promise<void>
  /** A mock starts using the gate. It calls the result once no request can arrive any more. */
  attach(): (reason: unknown) => void
}

// Registered, so that a gate still works when a test runner has loaded this module twice.
const CONTROL = Symbol.for('agent-troupe.gate')

/**
 * Holds a reply until the test releases it: the step it is given, the step after it in the script, or the rest of the
 * `reply()` that it is part of.
 *
 * @example
 * const busy = gate()
 * const llm = await startMockLlm({ script: [busy, text('done')] })
 * const answer = ask(llm.url)
 * await busy.arrived
 * busy.release()
 */
export function gate(step?: Answer): Gate {
  let round = createRound()
  let mocks = 0
  let spent = false
  let seen = { started: hiddenGates.started, lastEnd: hiddenGates.lastEnd }

  // A retried test finds a gate from outside its body shut again.
  const renew = (): void => {
    if (spent) round = createRound()
    spent = false
  }
  const abandon = (reason: unknown): void => {
    spent = true
    seen = { started: hiddenGates.started, lastEnd: hiddenGates.lastEnd }
    round.arrival.reject(reason)
  }
  // A mock that hides the gate in a function attaches it too late to renew it for the test.
  const renewIfHidden = (): void => {
    if (hiddenGates.open > 0 && hiddenGates.started > seen.started) renew()
  }

  const control: GateControl = {
    hold(request) {
      round.arrival.resolve(request)
      return round.release.promise
    },
    attach() {
      renew()
      hiddenGates.waiting.delete(abandon)
      mocks++
      return (reason) => {
        if (--mocks === 0) abandon(reason)
      }
    },
  }

  const created: Gate = {
    type: 'gate',
    step,
    get arrived() {
      renewIfHidden()
      if (mocks === 0 && !spent) {
        const { open, lastEnd, waiting } = hiddenGates
        if (open === 0 && lastEnd && lastEnd !== seen.lastEnd) abandon(lastEnd.reason)
        else waiting.add(abandon)
      }
      return round.arrival.promise
    },
    release() {
      renewIfHidden()
      round.release.resolve()
    },
  }
  return Object.defineProperty(created, CONTROL, { value: control })
}

export function controlOf(held: Gate): GateControl {
  return Reflect.get(held, CONTROL)
}

function createRound(): { arrival: PromiseWithResolvers<LlmRequest>; release: PromiseWithResolvers<void> } {
  const arrival = Promise.withResolvers<LlmRequest>()
  // A test need not wait for the arrival.
  arrival.promise.catch(() => {})
  return { arrival, release: Promise.withResolvers() }
}
