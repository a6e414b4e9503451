// Turns a file's mappings into calls of the builders. Keep schema/script.v1.json in step with it.
import { type Rule, STRING } from '../../src/base/checks.ts'
import { isRecord, messageOf } from '../../src/base/values.ts'
import * as build from '../script/builders.ts'
import { fault } from '../script/fault.ts'
import { MATCH_FIELDS, NAME, OPTIONS, STATUS, USAGE, WEIGHT } from '../script/rules.ts'
import type { Step } from '../script/steps.ts'
import type { Fields, Place, Values } from './place.ts'

type Read = (place: Place) => Step

function kind(fields: Fields, make: (values: Values, place: Place) => Step, required?: readonly string[]): Read {
  const all = 'usage' in fields ? { ...fields, usage: (place: Place) => place.mapping(USAGE) } : fields
  return (place) => make(place.mapping(all, required), place)
}

/** The key that a mapping has tells its kind. */
function oneOf(what: string, kinds: Record<string, Read>, place: Place): Step {
  const { value } = place
  const read = Object.entries(kinds).find(([key]) => place.has(key))?.[1]
  if (read) return read(place)
  const meant = value === 'stall' || value === 'disconnect' ? `"${value}": true` : `"text": ${JSON.stringify(value)}`
  const fix = typeof value === 'string' ? `Write { ${meant} }.` : ''
  return place.refuse(`${what} with one of the keys ${Object.keys(kinds).join(', ')}`, fix)
}

const part: Read = (place) => oneOf('a part', PARTS, place)
const step: Read = (place) => oneOf('a step', ANSWERS, place)
export const readStep: Read = (place) => oneOf('a step', STEPS, place)

const YES: Rule = ['true', (value) => value === true]
const unlessEmpty = (options: Values): Values | undefined =>
  Object.values(options).some(Boolean) ? options : undefined

const content = (type: 'text' | 'reasoning' | 'refusal', make: (text: string, options?: Values) => Step): Read =>
  kind({ [type]: STRING, ...OPTIONS[type] }, ({ [type]: text, ...options }) => make(text, unlessEmpty(options)))

const PARTS: Record<string, Read> = {
  text: content('text', build.text),
  reasoning: content('reasoning', build.reasoning),
  toolCall: kind(
    { toolCall: NAME, args: ['a mapping of arguments', isRecord], rawArgs: STRING, ...OPTIONS.toolCall },
    ({ toolCall, args, rawArgs, ...options }, place) => {
      if (args && rawArgs !== undefined) place.at('rawArgs').refuse('no rawArgs beside args')
      return build.toolCall(toolCall, rawArgs ?? args, unlessEmpty(options))
    },
  ),
  refusal: content('refusal', build.refusal),
  httpError: kind({ httpError: STATUS, ...OPTIONS.httpError }, ({ httpError, ...options }) =>
    build.httpError(httpError, options),
  ),
  disconnect: kind({ disconnect: YES, ...OPTIONS.disconnect }, ({ disconnect: _, ...options }) =>
    build.disconnect(options),
  ),
  stall: kind({ stall: YES }, () => build.stall()),
}

const faultOf = (fields: Fields, make: (values: Values) => Step, required?: readonly string[]): Read =>
  kind({ fault: STRING, ...fields }, ({ fault: _, ...values }) => make(values), required)

const choice = (place: Place): unknown => Object.values(place.mapping({ weight: WEIGHT, step }, ['weight', 'step']))

const FAULTS: Record<keyof typeof fault, Read> = {
  contextOverflow: faultOf({}, () => fault.contextOverflow()),
  refused: faultOf(OPTIONS['fault.refused'], fault.refused),
  unterminated: faultOf({ step }, ({ step }) => fault.unterminated(step)),
  malformedJson: faultOf({}, () => fault.malformedJson()),
  empty: faultOf({}, () => fault.empty()),
  length: faultOf({ step }, ({ step }) => fault.length(step)),
  contentType: faultOf({ type: NAME, step }, ({ type, step }) => fault.contentType(type, step), ['type']),
  slow: faultOf({ ...OPTIONS['fault.slow'], step }, ({ step, ...options }) => fault.slow(options, step), ['step']),
  mix: faultOf(
    { ...OPTIONS['fault.mix'], choices: (place) => place.list('choices', choice) },
    ({ seed, choices }) => fault.mix({ seed }, ...choices),
    ['seed', 'choices'],
  ),
}

const ANSWERS: Record<string, Read> = {
  ...PARTS,
  reply: kind({ reply: (place) => place.list('parts', part) }, ({ reply }) => build.reply(...reply)),
  fault: (place) => place.at('fault').choose(FAULTS)(place),
}

const STEPS: Record<string, Read> = {
  ...ANSWERS,
  when: kind(
    { when: readMatch, steps: (place) => place.list('steps', readStep) },
    ({ when, steps }) => build.when(when, ...steps),
    ['steps'],
  ),
  repeat: kind({ repeat: step, ...OPTIONS.repeat }, ({ repeat, ...options }) => build.repeat(repeat, options)),
}

const MATCH: Fields = {
  ...Object.fromEntries(MATCH_FIELDS.map((name) => [name, readPattern])),
  headers: (place) => place.record('patterns by header name', readPattern),
}

function readMatch(place: Place): unknown {
  if (typeof place.value === 'string' || place.has('regex')) return readPattern(place)
  if (isRecord(place.value)) return place.mapping(MATCH)
  return place.refuse(`a string, { regex } or a mapping with any of ${Object.keys(MATCH).join(', ')}`)
}

const FLAGS: Rule = [
  'any of the flags i, m, s and u',
  (value) => typeof value === 'string' && /^(?!.*(.).*\1)[imsu]*$/.test(value),
]

function readPattern(place: Place): string | RegExp {
  if (typeof place.value === 'string') return place.value
  if (!place.has('regex')) return place.refuse('a string or { regex }')
  const { regex, flags } = place.mapping({ regex: STRING, flags: FLAGS })
  try {
    return new RegExp(regex, flags)
  } catch (error) {
    return place.at('regex').refuse(`a regular expression (${messageOf(error).split(': ').at(-1)})`)
  }
}
