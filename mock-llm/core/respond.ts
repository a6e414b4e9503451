import type { LlmOutcome, LlmRequest } from '../conversation/request.ts'
import type { UnansweredRequests } from '../conversation/unanswered.ts'
import { text } from '../script/builders.ts'
import type { Cursor, TakenStep } from '../script/cursor.ts'
import type { GateKeeper } from '../script/gate-keeper.ts'
import type { Mixer } from '../script/mixer.ts'
import { isWrapper } from '../script/nesting.ts'
import type { Answer, WrapperStep } from '../script/steps.ts'
import { validateAnswer } from '../script/validate.ts'
import { checkEffect } from '../script/validate-fault.ts'
import type { RenderContext, WireFormat } from '../wire/format.ts'
import { type Actions, refusalActions } from './actions.ts'
import { classify, defaultSideReply } from './classify.ts'
import type { Exchange } from './exchange.ts'
import { type Problem, rejectedError, thrownError, unscriptedError } from './failures.ts'
import { actionsWithFaults, FILLER, type InnerAnswer } from './fault-actions.ts'
import type { MockLlmEvent, MockLlmOptions } from './options.ts'
import { findMismatches } from './reply-checks.ts'
import type { Incoming } from './route.ts'
import { findInvalidTools, findUnofferedCalls } from './tool-checks.ts'

/** What all the requests of one mock share. */
export interface MockState {
  readonly label: string
  readonly options: MockLlmOptions
  readonly requests: readonly LlmRequest[]
  readonly cursor: Cursor
  readonly gates: GateKeeper
  readonly draw: Mixer
  readonly relay?: Relay
  readonly unanswered: UnansweredRequests
  emit(event: MockLlmEvent): void
  /** Gives the error for the first problem under `strict`. Otherwise it warns of each. */
  reportProblems(problems: readonly Problem[], request: LlmRequest): Error | undefined
}

/** One model request, with all that is needed to respond to it. */
export interface ModelCall extends RenderContext {
  readonly format: WireFormat
  readonly inputTokens: number
  readonly exchange: Exchange
  readonly incoming: Incoming
}

/**
 * Gets a request's answer from a real provider, or returns nothing to leave it to the script. It may play the start of
 * its response itself.
 */
export type Relay = (call: ModelCall, fail: (error: Error) => void) => Promise<Actions> | undefined

/** Picks the step for a request and gives the actions of its response. The step is taken before the first `await`. */
export async function respond(state: MockState, call: ModelCall): Promise<Actions> {
  const { label, options, cursor, unanswered } = state
  const { request, format, exchange } = call
  const refuse = (status: LlmOutcome['status'], message: string, error?: Error): Actions => {
    if (error) state.emit({ type: 'failure', error })
    return refusalActions(format, { status: 400, message, code: `mock_${status}` }, status)
  }

  let culprit = 'sideRequest, sessionOf or ignoreMessage'
  try {
    try {
      classify(request, options)
      unanswered.add(request)
    } finally {
      state.emit({ type: 'request', request })
    }

    culprit = 'live mode'
    const relayed = state.relay?.(call, (error) => state.emit({ type: 'failure', error }))
    if (relayed) return await relayed

    const flaw = format.findFlaw(request.messages)
    if (flaw) return refuse('rejected', flaw, rejectedError(label, request, flaw))
    const objected = state.reportProblems(call.parsed.objections?.map(asProblem) ?? [], request)
    if (objected) return refuse('rejected', call.parsed.objections?.[0] as string, objected)
    const invalid =
      !options.allowInvalidTools && state.reportProblems(findInvalidTools(request, format.toolRules), request)
    if (invalid) return refuse('rejected', `${label} was offered an invalid tool.`, invalid)

    culprit = 'a when() function'
    const taken = cursor.take(request) ?? takeAsRetry(state, request) ?? defaultStep(request, options)
    if (!taken) {
      // Hosts look for phrases such as "context length" in an error, so the client's copy quotes nothing.
      const error = options.allowUnscripted
        ? undefined
        : unscriptedError(label, request, cursor.unused(), state.requests)
      return refuse('unscripted', `${label} has no step for this request.`, error)
    }

    culprit = exchange.step = taken.description
    const wrappers: WrapperStep[] = []
    const answer = await resolveAnswer(taken, wrappers, state, call)
    if (!answer) return []
    const parts =
      answer.type === 'reply' ? answer.parts : answer.type === 'toolCall' || answer.type === 'text' ? [answer] : []
    const unoffered = state.reportProblems(findUnofferedCalls(parts, request, format.toolRules), request)
    if (unoffered) return refuse('failed', `${label} has a script that calls a tool which was not offered.`, unoffered)
    // A reply that a fault cuts short is not meant to fit, and a default reply is not the script's.
    const shouldFit = parts.length > 0 && !taken.isDefault && wrappers.every(({ type }) => type === 'fault.slow')
    const unfit = shouldFit && state.reportProblems(findMismatches(parts, request, format.demandsOf(request)), request)
    if (unfit) return refuse('failed', `${label} has a script whose reply does not fit the request.`, unfit)
    const nextCallId = (name: string): string => claimCallId(taken, call, name)
    return actionsWithFaults(answer, wrappers, { ...call, chunkSize: options.chunkSize ?? 16, nextCallId })
  } catch (error) {
    return refuse('failed', `${label} failed in its script.`, thrownError(label, request, culprit, error))
  }
}

function asProblem(objection: string): Problem {
  return {
    summary: `got a request that a real provider would reject.\n${objection}`,
    advice: 'Correct what the agent sends.',
  }
}

/** A host may add a message to a request that it tries again. The `when()` of the first try then still applies. */
function takeAsRetry({ cursor, unanswered }: MockState, request: LlmRequest): TakenStep | undefined {
  const whole = unanswered.inputIfRetried(request)
  if (!whole) return undefined
  const { text, toolResults } = request
  const taken = cursor.take(Object.assign(request, whole))
  if (!taken) Object.assign(request, { text, toolResults })
  return taken
}

function defaultStep({ side }: LlmRequest, options: MockLlmOptions): TakenStep | undefined {
  if (side === undefined) return undefined
  const answer = text(defaultSideReply(side, options))
  return {
    answer,
    gates: [],
    description: `default ${side} reply`,
    isDefault: true,
    nextCallNumber: () => '',
    claim() {},
  }
}

/**
 * Waits at the gates, calls the functions and draws from the mixes around an answer, and adds the faults around it to
 * `wrappers`. Gives nothing if the request ends meanwhile.
 */
async function resolveAnswer(
  taken: TakenStep,
  wrappers: WrapperStep[],
  state: MockState,
  call: ModelCall,
): Promise<InnerAnswer | undefined> {
  const { exchange, request } = call
  for (const gate of taken.gates) await exchange.play([{ type: 'hold', gate }])

  let answer = taken.answer
  while (!exchange.ended) {
    if (typeof answer === 'function') {
      const result: unknown = await answer(request)
      validateAnswer(result, 'its result')
      for (const wrapper of wrappers) checkEffect(wrapper, result, 'its result')
      state.gates.watch(result, taken.description)
      answer = result
    } else if (answer.type === 'gate') {
      await exchange.play([{ type: 'hold', gate: answer }])
      answer = answer.step as Answer
    } else if (answer.type === 'fault.mix') {
      answer = state.draw(answer)
    } else {
      if (answer.type.startsWith('fault.'))
        exchange.faults = [...(exchange.faults ?? []), answer.type.slice('fault.'.length)]
      if (!isWrapper(answer)) return answer
      wrappers.push(answer)
      answer = answer.step ?? FILLER
    }
  }
  return undefined
}

/** The next tool-call id. It skips those that the conversation has, as one resumed from another mock does. */
function claimCallId(taken: TakenStep, { request, format, parsed }: ModelCall, name: string): string {
  if (parsed.hasLegacyFunctions) {
    taken.claim(name)
    return ''
  }
  const used = new Set(request.messages.map((message) => message.role === 'tool' && message.callId))
  let id: string
  do id = `${format.toolCallIdPrefix}${taken.nextCallNumber()}`
  while (used.has(id))
  taken.claim(id)
  return id
}
