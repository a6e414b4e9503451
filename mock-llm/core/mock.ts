import { messageOf } from '../../src/base/values.ts'
import { createJournal } from '../conversation/journal.ts'
import { maskQuery } from '../conversation/mask.ts'
import type { LlmRequest } from '../conversation/request.ts'
import { trackUnanswered } from '../conversation/unanswered.ts'
import { createCursor } from '../script/cursor.ts'
import { describeStep } from '../script/describe.ts'
import { controlOf } from '../script/gate.ts'
import { createGateKeeper } from '../script/gate-keeper.ts'
import { createMixer } from '../script/mixer.ts'
import type { LookUp } from '../script/placeholders.ts'
import type { Script, Step } from '../script/steps.ts'
import { validateScript } from '../script/validate.ts'
import { createStore } from '../wire/store.ts'
import { jsonActions, refusalActions } from './actions.ts'
import { type Connection, type Exchange, openExchange } from './exchange.ts'
import { problemError, unusedError } from './failures.ts'
import { type MockLlmEvent, type MockLlmOptions, validateOptions } from './options.ts'
import { type MockState, type Relay, respond } from './respond.ts'
import { type Incoming, type Routed, route } from './route.ts'

/** A mock LLM without a transport. */
export interface Mock {
  readonly label: string
  readonly requests: readonly LlmRequest[]
  route(incoming: Incoming): Routed
  /** A transport that has routed the request passes the result, so that the body is parsed once. */
  serve(incoming: Incoming, connection: Connection, routed?: Routed): Promise<void>
  add(...steps: Step[]): void
  unusedSteps(): string[]
  verify(): void
  /** Reports a failure of the transport. */
  fail(error: Error): void
  /** Ends the open requests as `closed`. Dropping their connections is up to the transport. */
  close(): void
}

/** What a troupe or the command line adds to a mock. Unlike the options, these are not public. */
export interface MockHooks {
  relay?: Relay
  /** Gives the values of the placeholders that only a troupe knows. */
  lookUp?: LookUp
  /** The test has released a gate of this mock. */
  onRelease?(): void
  /** Gets each warning, in place of stderr. */
  warn?(message: string): void
}

export function createMock(
  options: MockLlmOptions,
  { relay, lookUp, onRelease, warn = printWarning }: MockHooks = {},
): Mock {
  validateOptions(options)
  const { name, script = [], signal, onEvent, strict = true } = options
  const label = name ? `The mock LLM of ${name}` : 'The mock LLM'
  const scriptName = name ? `${name}'s script` : 'script'
  validateScript(script, scriptName)

  const cursor = createCursor()
  const gates = createGateKeeper(label, signal, onRelease)
  const journal = createJournal()
  // Without a name, the start of the script is what tells this mock's replies from those of another.
  const store = createStore(name ?? script.slice(0, 4).map(describeStep).join())
  const open = new Set<Exchange>()
  const strays = new Set<string>()
  const unanswered = trackUnanswered()
  const warned = new Set<string>()
  let failure: Error | undefined

  const emit = (event: MockLlmEvent): void => {
    if (event.type === 'failure') failure ??= event.error
    try {
      onEvent?.(event)
    } catch (cause) {
      failure ??= new Error(`${label} failed in onEvent: ${messageOf(cause)}`, { cause })
    }
  }
  const reportProblems: MockState['reportProblems'] = (problems, request) => {
    for (const problem of problems) {
      if (strict) return problemError(label, request, problem)
      if (!warned.has(problem.summary)) warn(problemError(label, request, problem).message)
      warned.add(problem.summary)
    }
    return undefined
  }
  const state: MockState = {
    label,
    options,
    requests: journal.requests,
    cursor,
    gates,
    draw: createMixer(),
    relay,
    unanswered,
    emit,
    reportProblems,
  }

  const append = (steps: Script): void => {
    for (const [index, step] of steps.entries()) gates.watch(step, `script[${cursor.length + index}]`)
    cursor.append(steps)
  }

  const serveModel = async (routed: Routed & { type: 'model' }, incoming: Incoming, connection: Connection) => {
    const { format, parsed, inputTokens } = routed
    const request = journal.record(format.name, parsed, incoming)
    // Not enumerable, so it stays out of comparisons and traces.
    if (lookUp) Object.defineProperty(request, 'lookUp', { value: lookUp })
    const exchange = openExchange(connection, {
      hold: (gate) => controlOf(gate).hold(request),
      onEnd(outcome) {
        open.delete(exchange)
        request.outcome = outcome
        unanswered.end(request)
        emit({ type: 'response', request, outcome })
      },
    })
    open.add(exchange)
    await exchange.play(await respond(state, { request, format, parsed, store, inputTokens, exchange, incoming }))
  }

  append(script)
  return {
    label,
    requests: journal.requests,
    route: (incoming) => route(incoming, store),
    serve(incoming, connection, routed = route(incoming, store)) {
      if (routed.type === 'model') return serveModel(routed, incoming, connection)
      if (routed.type === 'sideRoute') return openExchange(connection).play(jsonActions(200, routed.body, 'replied'))
      strays.add(`${incoming.method} ${maskQuery(incoming.path)}: ${routed.error.status} ${routed.error.message}`)
      return openExchange(connection).play(refusalActions(routed.format, routed.error, 'rejected'))
    },
    add(...steps) {
      validateScript(steps, scriptName, cursor.length, cursor.endless)
      append(steps)
    },
    unusedSteps: cursor.unused,
    verify() {
      if (failure) throw failure
      const unused = options.allowUnusedSteps ? [] : cursor.unused()
      if (unused.length > 0) throw unusedError(label, unused, journal.requests, [...strays])
    },
    fail: (error) => emit({ type: 'failure', error }),
    close() {
      gates.close()
      for (const exchange of open) exchange.abandon('closed')
    },
  }
}

function printWarning(message: string): void {
  process.stderr.write(`agent-troupe warning: ${message}\n`)
}
