import { startTimer } from '../../src/base/deadline.ts'
import { TrackedPromise } from '../../src/base/tracked-promise.ts'
import type { LlmRequest } from '../conversation/request.ts'
import { refuseExtra } from './arguments.ts'
import { enterTestScope, mocksWithFunctions, type TestScope } from './hidden-gates.ts'
import type { Answer, Gate } from './steps.ts'

/** The mock's side of a gate. */
export interface GateControl {
  /** Announces the request and resolves on release. */
  hold(request: LlmRequest): Promise<void>
  /** A mock starts using the gate. It calls the result once no request can arrive any more. */
  attach(onRelease?: () => void): (reason: unknown) => void
}

// How long a test that waits for a gate has to start the gate's own mock, after a mock that never had it has closed.
const OWN_MOCK_GRACE_MS = 500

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
export function gate(step?: Answer, ...extra: []): Gate {
  refuseExtra('gate(step)', extra, 'For several parts in one response, write gate(reply(...parts)).')
  const ownScope = enterTestScope()
  const endBeforeCreation = ownScope.lastEnd
  let round = createRound()
  const mocks = new Set<{ onRelease?: () => void }>()
  let lastReader: TestScope | undefined
  /** Set once no request can arrive in this round any more. */
  let ended: { scope: TestScope; mocksStarted: number } | undefined

  // A later or retried test finds a gate from outside its body shut again.
  const renew = (): void => {
    if (ended) round = createRound()
    ended = undefined
  }
  const abandon = (reason: unknown, scope: TestScope): void => {
    ended = { scope, mocksStarted: mocksWithFunctions.started }
    round.arrival.reject(reason)
  }
  // A test may use the gate before its mock has started, or before a function has returned the gate to it.
  const renewForTest = (scope: TestScope): void => {
    if (!ended) return
    const mayBeHidden = mocksWithFunctions.open > 0 && mocksWithFunctions.started > ended.mocksStarted
    if (mayBeHidden || (ended.scope !== scope && !round.hasArrived)) renew()
  }
  const abandonIfHopeless = (scope: TestScope): void => {
    // Only the test that made the gate is sure to be the one that it is meant for.
    if (scope.open === 0 && scope !== ownScope) return
    const waited = round
    const decide = (): void => {
      if (round !== waited || mocks.size > 0 || ended || lastReader !== scope) return
      if (scope.open > 0) abandonIfHopeless(scope)
      else abandon(scope.lastEnd?.reason, scope)
    }
    // The closed mocks may never have had this gate, so only a test that is stuck waiting for it is told.
    const decideLater = (): void => {
      waited.arrived.onAwaited = () => startTimer(OWN_MOCK_GRACE_MS, decide)
      if (waited.arrived.awaited) waited.arrived.onAwaited()
    }
    if (scope.open === 0 && scope.lastEnd !== endBeforeCreation) decideLater()
    else scope.waiting.add(decideLater)
  }

  const control: GateControl = {
    hold(request) {
      round.hasArrived = true
      round.arrival.resolve(request)
      return round.release.promise
    },
    attach(onRelease) {
      const scope = enterTestScope()
      renew()
      const mock = { onRelease }
      mocks.add(mock)
      return (reason) => {
        mocks.delete(mock)
        if (mocks.size === 0) abandon(reason, scope)
      }
    },
  }

  const created: Gate = {
    type: 'gate',
    step,
    get arrived() {
      const scope = enterTestScope()
      renewForTest(scope)
      lastReader = scope
      if (mocks.size === 0 && !ended) abandonIfHopeless(scope)
      return round.arrived
    },
    release() {
      renewForTest(enterTestScope())
      for (const { onRelease } of mocks) onRelease?.()
      round.release.resolve()
    },
  }
  return Object.defineProperty(created, CONTROL, { value: control })
}

export function controlOf(held: Gate): GateControl {
  return Reflect.get(held, CONTROL)
}

/** One use of a gate, from shut to released. */
interface Round {
  readonly arrival: PromiseWithResolvers<LlmRequest>
  /** The promise of `arrival` that the test gets. */
  readonly arrived: TrackedPromise<LlmRequest>
  readonly release: PromiseWithResolvers<void>
  hasArrived?: boolean
}

function createRound(): Round {
  const arrival = Promise.withResolvers<LlmRequest>()
  return { arrival, arrived: TrackedPromise.of(arrival.promise), release: Promise.withResolvers() }
}
