import { checkFields, type Rule, refuse } from '../../src/base/checks.ts'
import { isRecord, show } from '../../src/base/values.ts'
import * as builders from './builders.ts'
import { fault } from './fault.ts'
import { controlOf, gate } from './gate.ts'
import { isContent } from './nesting.ts'
import { MATCH_FIELDS, OPTIONS, STATUS } from './rules.ts'
import type { Answer, Gate, HttpErrorStep, Script, Step } from './steps.ts'
import { checkText, checkToolCall } from './validate-content.ts'
import { FAULT_CHECKS } from './validate-fault.ts'

type Data = Exclude<Step, (...args: never[]) => unknown>

/** Throws on the first mistake. `offset` and `endless` describe the steps that this script is appended to. */
export function validateScript(script: unknown, place: string, offset = 0, endless?: string): asserts script is Script {
  if (!Array.isArray(script)) {
    refuse(place, 'an array of steps', show(script), "Write it as [text('hi')], also for a single step.")
  }

  let blocker = endless
  for (const [index, step] of (script as unknown[]).entries()) {
    const position = `${place}[${offset + index}]`
    validateStep(step, position)
    if (typeOf(step) === 'when') continue
    if (blocker) {
      const fix = 'Give that repeat() { times }, or put one of the two in a when().'
      refuse(position, `no step after ${blocker}, which repeats without end`, 'one that is never reached', fix)
    }
    if (isEndless(step)) blocker = `the step at index ${offset + index}`
    if (isBareGate(step) && (index === script.length - 1 || typeOf(script[index + 1]) === 'when')) {
      const fix = "Put the step to hold right after it, or inside it: gate(text('done')). stall() never answers."
      refuse(position, 'a step for this gate() to hold', index === script.length - 1 ? 'none' : 'a when()', fix)
    }
  }
}

/** For the places that take exactly one answer: `repeat()`, `gate()` and the result of a function. */
export function validateAnswer(step: unknown, place: string): asserts step is Answer {
  validateStep(step, place)
  const type = typeOf(step)
  if (type === 'when' || type === 'repeat') {
    refuse(place, 'a step that answers one request', `${type}()`, `Make ${type}() the outer step.`)
  }
  if (isBareGate(step)) refuse(place, 'a step for this gate() to hold', 'none', "Write gate(text('done')).")
}

export function isBareGate(step: Step): step is Gate & { step: undefined } {
  return typeof step !== 'function' && step.type === 'gate' && step.step === undefined
}

export function isEndless(step: Step): boolean {
  return typeof step !== 'function' && step.type === 'repeat' && step.options.times === undefined
}

function validateStep(step: unknown, place: string): asserts step is Step {
  if (typeof step === 'function') {
    const name = BUILDERS.get(step)
    if (name) refuse(place, 'a step', `the builder ${name} itself`, `Call it: ${name}(...).`)
    return
  }

  const type = typeOf(step)
  if (typeof type !== 'string' || !Object.hasOwn(CHECKS, type)) refuse(place, 'a step', show(step), fixFor(step))
  const check = (CHECKS as Record<string, unknown>)[type] as Check<unknown>
  check(step, place, validateAnswer)
}

function typeOf(step: unknown): unknown {
  return isRecord(step) ? step.type : undefined
}

function fixFor(step: unknown): string {
  if (typeof step === 'string') return `Write text(${show(step)}).`
  if (Array.isArray(step)) return 'Spread the array, or use reply(...parts) for several parts in one response.'
  if (step instanceof Promise) return 'Await it, or use an async function as the step.'
  return "Use a builder such as text('hi') or toolCall(name, args), or a function that returns one."
}

const BUILDERS = new Map<unknown, string>([
  ...Object.entries({ ...builders, gate }).map(([name, builder]) => [builder, name] as const),
  ...Object.entries(fault).map(([name, builder]) => [builder, `fault.${name}`] as const),
])

const isPattern = (value: unknown): boolean =>
  typeof value === 'string' || typeof value === 'function' || value instanceof RegExp
const PATTERN: Rule = ['a string, a RegExp or a function', isPattern]
const MATCH_RULES: Record<string, Rule> = {
  ...Object.fromEntries(MATCH_FIELDS.map((name) => [name, PATTERN])),
  headers: [
    'an object of patterns by header name',
    (value) => isRecord(value) && Object.values(value).every(isPattern),
  ],
}

type Check<Checked> = (step: Checked, place: string, checkAnswer: (step: unknown, place: string) => void) => void

const CHECKS: { [Type in Data['type']]: Check<Data & { type: Type }> } = {
  ...FAULT_CHECKS,
  text: checkText,
  reasoning: checkText,
  refusal: checkText,
  toolCall: checkToolCall,
  reply({ parts }, place) {
    if (!Array.isArray(parts) || parts.length === 0) {
      refuse(place, 'at least one part in reply()', 'none', "For an empty answer, write text('').")
    }
    for (const [index, part] of parts.entries()) checkPart(part, index === parts.length - 1, `${place}.parts[${index}]`)
    const count = parts.filter((part) => isContent(part) && part.options?.usage).length
    if (count > 1) refuse(place, 'usage on one part', `it on ${count}`, 'It counts for the whole reply.')
  },
  httpError({ status, options }, place) {
    if (!STATUS[1](status)) refuse(place, 'a status from 400 to 599', show(status), 'Try httpError(500).')
    checkFields(options, OPTIONS.httpError, place)
  },
  disconnect: ({ options }, place) => checkFields(options, OPTIONS.disconnect, place),
  stall() {},
  gate(step, place) {
    if (!controlOf(step)) refuse(place, 'a gate', 'a copy of one', 'Use the very object that gate() returned.')
    if (step.step !== undefined) validateAnswer(step.step, `${place}.step`)
  },
  repeat({ step, options }, place) {
    validateAnswer(step, `${place}.step`)
    checkFields(options, OPTIONS.repeat, place)
  },
  when({ match, steps }, place) {
    if (!isPattern(match)) checkFields(match, MATCH_RULES, place)
    if (isRecord(match) && !(match instanceof RegExp)) checkDefined(match, place)
    validateScript(steps, `${place}.steps`)
    if (steps.length === 0) refuse(place, 'at least one step in when()', 'none', "Write when(match, text('hi')).")
  },
}

// `when({ session: child.id })` with an id that is not known yet would otherwise match every request.
function checkDefined(match: object, place: string): void {
  const name = Object.entries(match).find(([, pattern]) => pattern === undefined)?.[0]
  if (name) refuse(place, `a pattern for ${name}`, 'undefined', 'Leave the field out to match any value.')
}

const ENDINGS: readonly unknown[] = ['refusal', 'httpError', 'disconnect', 'stall']

function checkPart(part: unknown, isLast: boolean, place: string): void {
  validateStep(part, place)
  const type = typeOf(part)
  if (type === 'text' || type === 'reasoning' || type === 'toolCall' || isBareGate(part)) return
  if (!isLast || !ENDINGS.includes(type)) {
    const expected =
      'text(), reasoning(), toolCall(), an empty gate() or, last, refusal(), httpError(), disconnect() or stall()'
    refuse(place, expected, type ? `${type}()` : 'a function', 'Make it a step of its own.')
  }
  if (type === 'httpError' && (part as HttpErrorStep).options.retryAfter !== undefined) {
    refuse(place, 'no retryAfter', 'one', 'It is a header, and the headers of a stream leave before its error.')
  }
}
