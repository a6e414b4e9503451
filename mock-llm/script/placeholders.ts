import { mapLeaves, show } from '../../src/base/values.ts'
import type { LlmMessage, LlmRequest } from '../conversation/request.ts'
import { when } from './builders.ts'
import { describeStep } from './describe.ts'
import { matches } from './match.ts'
import type { Answer, MatchFields, Script, Step, WhenStep } from './steps.ts'

/** A value that only a troupe knows. `agent` is the script's own by default. */
export interface TroupeValue {
  readonly from: 'home' | 'project' | 'cwd' | 'session'
  readonly agent?: string
}

/** A value that the model was shown. */
export interface CapturedValue {
  readonly from: 'toolResult' | 'userMessage'
  readonly tool?: string
  readonly regex: string
  /** Which of the different values that match, counted from 1. */
  readonly nth?: number
  /** Where it is a whole argument, it is sent as a number. */
  readonly number?: boolean
}

export type Placeholders = Readonly<Record<string, TroupeValue | CapturedValue>>

export type LookUp = (value: TroupeValue) => string

/** A script holds no state and may serve many agents, so each request brings the `lookUp` hook of its own mock. */
type RequestInTroupe = LlmRequest & { readonly lookUp?: LookUp }

const USE = /\{\{(\w+)\}\}/g

/** Makes the steps that use a placeholder fill it in for each request. Other text in braces stays text. */
export function withPlaceholders(script: Script, placeholders: Placeholders): Script {
  const uses = (value: unknown): boolean =>
    [...JSON.stringify(value ?? '').matchAll(USE)].some(([, name]) => Object.hasOwn(placeholders, name as string))

  const fill = (text: unknown, request: LlmRequest, mayBeNumber = false): unknown => {
    if (typeof text !== 'string') return text
    let isNumber = false
    const filled = text.replace(USE, (use, name: string) => {
      if (!Object.hasOwn(placeholders, name)) return use
      const source = placeholders[name] as TroupeValue | CapturedValue
      isNumber = mayBeNumber && use === text && 'number' in source && source.number === true
      return resolve(use, source, request)
    })
    return isNumber ? Number(filled) : filled
  }

  const bindWhen = ({ match, steps }: WhenStep): WhenStep => {
    const fields = match as MatchFields
    const bound = steps.map(bind)
    if (typeof fields.session !== 'string' || !uses(fields.session)) return when(match, ...bound)
    const inSession = (request: LlmRequest): boolean =>
      matches({ ...fields, session: fill(fields.session, request) as string }, request)
    const step = when(inSession, ...bound)
    // A function alone takes no side request.
    return fields.side === undefined ? step : when({ side: fields.side }, step)
  }

  const bind = (step: Step): Step => {
    if (typeof step === 'function') return step
    if (step.type === 'when') return bindWhen(step)
    if (step.type === 'fault.mix') {
      return { ...step, choices: step.choices.map(([weight, choice]) => [weight, bind(choice) as Answer]) }
    }
    if ('step' in step && step.step) return { ...step, step: bind(step.step) } as Step
    if (!uses(step)) return step
    const fillPart = (part: Answer, request: LlmRequest): unknown =>
      'parts' in part
        ? { ...part, parts: part.parts.map((each) => fillPart(each, request)) }
        : mapLeaves(part, (leaf) => fill(leaf, request, 'args' in part && part.raw === undefined))
    const answer = (request: LlmRequest): Answer => fillPart(step as Answer, request) as Answer
    return Object.defineProperty(answer, 'name', { value: describeStep(step) })
  }

  return script.map(bind)
}

/** The different values that a capture finds, oldest first. */
export function findCaptures({ from, tool, regex }: CapturedValue, messages: readonly LlmMessage[]): string[] {
  const pattern = new RegExp(regex, 'gm')
  const isSource = (message: LlmMessage): boolean =>
    message.role === 'tool'
      ? from === 'toolResult' && (!tool || message.name === tool)
      : from === 'userMessage' && message.role === 'user'
  const found = messages.filter(isSource).flatMap(({ text }) => [...text.matchAll(pattern)])
  return [...new Set(found.flatMap(([, value]) => value ?? []))]
}

function resolve(use: string, source: TroupeValue | CapturedValue, request: RequestInTroupe): string {
  if (!('regex' in source)) {
    if (!request.lookUp) throw new Error(`${use} stands for the ${source.from}, which only an agent in a troupe has.`)
    return request.lookUp(source)
  }
  const values = findCaptures(source, request.messages)
  const value = values[(source.nth ?? 1) - 1]
  if (value !== undefined) return value
  throw new Error(
    `${use} has no value: the conversation has ${values.length} for ${show(source, 200)}. Correct the placeholder, or record again.`,
  )
}
