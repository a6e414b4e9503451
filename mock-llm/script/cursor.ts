import { show } from '../../src/base/values.ts'
import type { LlmRequest, LlmToolResult } from '../conversation/request.ts'
import { describeStep } from './describe.ts'
import { matches, namesSide } from './match.ts'
import type { Answer, Gate, Match, RepeatStep, Script } from './steps.ts'
import { isBareGate, isEndless } from './validate.ts'

/** One mock's progress through a script. */
export interface Cursor {
  /** How many steps the script has at its top level. */
  readonly length: number
  /** The position of a top-level step that repeats without end. */
  readonly endless: string | undefined
  /** Expects a validated script. */
  append(script: Script): void
  take(request: LlmRequest): TakenStep | undefined
  unused(): string[]
}

export interface TakenStep {
  readonly answer: Answer
  /** The bare gates that stood before it. */
  readonly gates: readonly Gate[]
  readonly description: string
  /** It is the mock's own answer to a side request. */
  readonly isDefault?: boolean
  /** The end of a tool call's id. Each `when()` has its own counter, so ids do not depend on the order of sessions. */
  nextCallNumber(): string
  /** Routes the request that brings this call's result to the same `when()`. */
  claim(callId: string): void
}

/** The script itself, or one `when()` in it. */
interface StepQueue {
  readonly entries: Entry[]
  readonly routes: Route[]
  /** Sets its tool-call ids apart from those of other queues. */
  readonly tag: string
  next: number
  callCount: number
}

interface Route extends StepQueue {
  readonly match: Match
  /** The step that made each tool call, by the call's id. */
  readonly calls: Map<string, Entry>
  awaitsResults: boolean
}

interface Entry {
  readonly answer: Answer
  readonly gates: readonly Gate[]
  readonly limit: number
  readonly required: number
  readonly describe: () => string
  uses: number
}

export function createCursor(): Cursor {
  const root: StepQueue = { entries: [], routes: [], tag: '', next: 0, callCount: 0 }
  const entries: Entry[] = []
  let length = 0
  let routeCount = 0
  let endless: string | undefined

  const fill = (queue: StepQueue, script: Script, positionOf: (index: number) => string): void => {
    let gates: Gate[] = []
    for (const [index, step] of script.entries()) {
      if (isBareGate(step)) {
        gates.push(step)
      } else if (typeof step !== 'function' && step.type === 'when') {
        const { match } = step
        const route: Route = {
          entries: [],
          routes: [],
          tag: `w${++routeCount}_`,
          next: 0,
          callCount: 0,
          match,
          calls: new Map(),
          awaitsResults: false,
        }
        queue.routes.push(route)
        fill(route, step.steps, (inner) => `${positionOf(index)} when(${show(match)})[${inner}]`)
      } else {
        const entry = createEntry(step, gates, () => positionOf(index))
        queue.entries.push(entry)
        entries.push(entry)
        gates = []
        if (queue === root && isEndless(step)) endless = positionOf(index)
      }
    }
  }

  return {
    get length() {
      return length
    },
    get endless() {
      return endless
    },
    append(script) {
      const offset = length
      length += script.length
      fill(root, script, (index) => `script[${offset + index}]`)
    },
    take: (request) => takeFrom(root, request, []),
    unused: () => entries.filter(({ uses, required }) => uses < required).map(describeUnused),
  }
}

function createEntry(step: Answer | RepeatStep, gates: readonly Gate[], position: () => string): Entry {
  let description: string | undefined
  const describe = (): string => (description ??= `${position()} ${describeStep(step)}`)
  if (typeof step === 'function' || step.type !== 'repeat') {
    return { answer: step, gates, limit: 1, required: 1, describe, uses: 0 }
  }

  const { times, optional } = step.options
  const required = optional ? 0 : (times ?? 1)
  return { answer: step.step, gates, limit: times ?? Number.POSITIVE_INFINITY, required, describe, uses: 0 }
}

function describeUnused({ describe, uses, required }: Entry): string {
  return uses > 0 ? `${describe()}, used ${uses} of ${required} times` : describe()
}

function takeFrom(queue: StepQueue, request: LlmRequest, path: readonly Route[]): TakenStep | undefined {
  for (const route of routesFor(queue, request)) {
    const taken = takeFrom(route, request, [...path, route])
    if (taken) return taken
  }

  const entry = queue.entries[queue.next]
  if (!entry || (request.side !== undefined && !path.some(({ match }) => namesSide(match)))) return undefined
  if (wouldLoop(entry, path.at(-1), request)) return undefined
  if (++entry.uses === entry.limit) queue.next++
  for (const route of path) route.awaitsResults = false

  const claim = (callId: string): void => {
    for (const route of path) {
      route.calls.set(callId, entry)
      route.awaitsResults = true
    }
  }
  const nextCallNumber = (): string => `${queue.tag}${++queue.callCount}`
  return { answer: entry.answer, gates: entry.gates, description: entry.describe(), nextCallNumber, claim }
}

/** In order: the route whose tool call this answers, those that match, and those that match but await a result. */
function* routesFor({ routes }: StepQueue, request: LlmRequest): Generator<Route> {
  const open = routes.filter(hasSteps)
  const isOwner = ({ calls }: Route): boolean => request.toolResults.some((result) => calls.has(callKey(result)))
  // A compaction request repeats the conversation, tool results included, without being its next turn.
  if (request.side === undefined) yield* open.filter(isOwner)
  for (const route of open) if (!route.awaitsResults && matches(route.match, request)) yield route
  for (const route of open) if (route.awaitsResults && matches(route.match, request)) yield route
}

/** `when('weather', repeat(toolCall('forecast')))` must not answer the forecast with another call, for ever. */
function wouldLoop(entry: Entry, route: Route | undefined, request: LlmRequest): boolean {
  if (!route || Number.isFinite(entry.limit) || typeof entry.answer === 'function') return false
  return (
    request.toolResults.some((result) => route.calls.get(callKey(result)) === entry) && !matches(route.match, request)
  )
}

/** The result of a call without an id names its tool instead. */
function callKey({ callId, name }: LlmToolResult): string {
  return callId || name
}

function hasSteps(queue: StepQueue): boolean {
  return queue.next < queue.entries.length || queue.routes.some(hasSteps)
}
