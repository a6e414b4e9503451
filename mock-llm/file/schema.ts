import { z } from 'zod'
import { isRecord, messageOf } from '../../src/base/values.ts'
import * as build from '../script/builders.ts'
import { fault } from '../script/fault.ts'
import type { Placeholders } from '../script/placeholders.ts'
import { PROVIDER_NAMES, type RealModel } from '../script/recorded-model.ts'
import type { Answer, Step } from '../script/steps.ts'
import { VERSION } from './version.ts'

// Each error is what was expected, worded to follow "expected".

const mapping = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, `a mapping with the keys ${Object.keys(shape).join(', ')}`)
const list = <Item extends z.ZodType>(item: Item, what: string) => z.array(item, `a list of ${what}`).min(1)
const string = z.string('a string')
const name = z.string('a string that is not empty').min(1)
const boolean = z.boolean('true or false')
const yes = z.literal(true, 'true')
const positive = z.number('a number above 0').positive()
const integer = (min: number, max: number) => z.int(`an integer from ${min} to ${max}`).min(min).max(max)

const regex = mapping({
  regex: string,
  flags: z
    .string('any of the flags i, m, s and u')
    .regex(/^(?!.*(.).*\1)[imsu]*$/)
    .optional(),
}).transform(({ regex, flags }, { issues }) => {
  try {
    return new RegExp(regex, flags)
  } catch (error) {
    const message = `a regular expression (${messageOf(error).split(': ').at(-1)})`
    // Without `continue`, a union would drop this branch for one that merely lacks the key.
    issues.push({ code: 'custom', path: ['regex'], input: regex, message, continue: true })
    return z.NEVER
  }
})
const pattern = z.union([string, regex], 'a string or { regex }').meta({ id: 'pattern' })
const fields = mapping({
  text: pattern.optional(),
  toolResult: pattern.optional(),
  system: pattern.optional(),
  model: pattern.optional(),
  session: pattern.optional(),
  side: pattern.optional(),
  headers: z.record(z.string(), pattern, 'a mapping of patterns by header name').optional(),
})
const match = z.union(
  [string, regex, fields],
  `a string, { regex } or a mapping with any of ${Object.keys(fields.shape).join(', ')}`,
)

// Unlike `z.record`, this keeps every key, `__proto__` too.
const args = z.unknown().refine(isRecord, 'a mapping of arguments').meta({ type: 'object' })

const tokens = z.int('a whole number of tokens').min(0).optional()
const usage = mapping({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens })
  .meta({ id: 'usage' })
  .optional()

const unlessEmpty = <Options extends object>(options: Options): Options | undefined =>
  Object.values(options).some(Boolean) ? options : undefined

const parts = {
  text: mapping({ text: string, usage, allowMismatch: boolean.optional() }).transform(({ text, ...options }) =>
    build.text(text, unlessEmpty(options)),
  ),
  reasoning: mapping({ reasoning: string, usage }).transform(({ reasoning, ...options }) =>
    build.reasoning(reasoning, unlessEmpty(options)),
  ),
  toolCall: mapping({
    toolCall: name,
    args: args.optional(),
    rawArgs: string.optional(),
    allowUnoffered: boolean.optional(),
    usage,
  })
    .refine(({ args, rawArgs }) => args === undefined || rawArgs === undefined, {
      path: ['rawArgs'],
      error: 'no rawArgs beside args',
    })
    .transform(({ toolCall, args, rawArgs, ...options }) =>
      build.toolCall(toolCall, rawArgs ?? (args as object | undefined), unlessEmpty(options)),
    ),
  refusal: mapping({ refusal: string, usage }).transform(({ refusal, ...options }) =>
    build.refusal(refusal, unlessEmpty(options)),
  ),
  httpError: mapping({
    httpError: integer(400, 599),
    message: string.optional(),
    code: string.optional(),
    retryAfter: z.number('a number of seconds, 0 or more').min(0).optional(),
  }).transform(({ httpError, ...options }) => build.httpError(httpError, options)),
  disconnect: mapping({
    disconnect: yes,
    afterChunks: integer(0, 10_000).optional(),
    reset: boolean.optional(),
  }).transform(({ disconnect: _, ...options }) => build.disconnect(options)),
  stall: mapping({ stall: yes }).transform(() => build.stall()),
}
for (const [id, part] of Object.entries(parts)) z.globalRegistry.add(part.in, { id })

function oneOf<Output>(what: string, kinds: Record<string, z.ZodType<Output>>): z.ZodType<Output> {
  return z.union(Object.values(kinds), `${what} with one of the keys ${Object.keys(kinds).join(', ')}`)
}

const answer: z.ZodType<Answer> = z.lazy(() => oneOf<Answer>('a step', answers)).meta({ id: 'answer' })
const step: z.ZodType<Step> = z.lazy(() => oneOf<Step>('a step', steps)).meta({ id: 'step' })

const faultOf = <Shape extends z.ZodRawShape>(kind: string, shape: Shape) =>
  mapping({ fault: z.literal(kind), ...shape })

const faults = [
  faultOf('contextOverflow', {}).transform(() => fault.contextOverflow()),
  faultOf('refused', { ms: integer(0, 3_600_000).optional() }).transform(({ fault: _, ...options }) =>
    fault.refused(options),
  ),
  faultOf('unterminated', { step: answer.optional() }).transform(({ step }) => fault.unterminated(step)),
  faultOf('malformedJson', {}).transform(() => fault.malformedJson()),
  faultOf('empty', {}).transform(() => fault.empty()),
  faultOf('length', { step: answer.optional() }).transform(({ step }) => fault.length(step)),
  faultOf('contentType', { type: name, step: answer.optional() }).transform(({ type, step }) =>
    fault.contentType(type, step),
  ),
  faultOf('slow', {
    firstTokenMs: integer(0, 3_600_000).optional(),
    tokensPerSecond: z.number('a number from 0.01 up').min(0.01).optional(),
    step: answer,
  }).transform(({ fault: _, step, ...options }) => fault.slow(options, step)),
  faultOf('mix', {
    seed: integer(0, 2 ** 32 - 1),
    choices: list(mapping({ weight: positive, step: answer }), 'choices, at least one'),
  }).transform(({ seed, choices }) =>
    fault.mix({ seed }, ...choices.map(({ weight, step }): [number, Answer] => [weight, step])),
  ),
] as const

const answers: Record<string, z.ZodType<Answer>> = {
  ...parts,
  reply: mapping({ reply: list(oneOf<Answer>('a part', parts), 'parts, at least one') }).transform(({ reply }) =>
    build.reply(...(reply as Parameters<typeof build.reply>)),
  ),
  fault: z
    .discriminatedUnion('fault', faults, `one of ${faults.map((kind) => kind.in.shape.fault.value).join(', ')}`)
    .meta({ id: 'fault' }),
}

const steps: Record<string, z.ZodType<Step>> = {
  ...answers,
  when: mapping({ when: match, steps: list(step, 'steps, at least one') }).transform(({ when, steps }) =>
    build.when(when, ...steps),
  ),
  repeat: mapping({
    repeat: answer,
    times: z.int('an integer above 0').min(1).optional(),
    optional: boolean.optional(),
  }).transform(({ repeat, ...options }) => build.repeat(repeat, options)),
}

const capture = {
  regex: string.refine(hasOneGroup, 'a regular expression with one group in round brackets'),
  nth: z.int('an integer above 0').min(1).optional(),
  number: boolean.optional(),
}
const sources = [
  mapping({ from: z.literal('home') }),
  mapping({ from: z.literal('project') }),
  mapping({ from: z.literal('cwd'), agent: name.optional() }),
  mapping({ from: z.literal('session'), agent: name.optional() }),
  mapping({ from: z.literal('toolResult'), tool: name.optional(), ...capture }),
  mapping({ from: z.literal('userMessage'), ...capture }),
] as const
const placeholders = z.record(
  z.string(),
  z.discriminatedUnion('from', sources, `one of ${sources.map(({ shape }) => shape.from.value).join(', ')}`),
  'a mapping of placeholders by name',
)

function hasOneGroup(regex: string): boolean {
  try {
    return new RegExp(`${new RegExp(regex).source}|`).exec('')?.length === 2
  } catch {
    return false
  }
}

export const scriptFile: z.ZodType<{ steps: Step[]; placeholders?: Placeholders; model?: RealModel }> = mapping({
  $schema: string.optional(),
  version: z.literal(VERSION, `the number ${VERSION}`),
  model: mapping({
    id: z.string("a model's id").regex(/^\S+$/),
    provider: z.enum(PROVIDER_NAMES, `one of ${PROVIDER_NAMES.join(', ')}`).optional(),
  }).optional(),
  placeholders: placeholders.optional(),
  steps: z.array(step, 'a list of steps'),
}).meta({ title: 'agent-troupe mock LLM script' })

export function toJsonSchema(): object {
  return z.toJSONSchema(scriptFile, { io: 'input', target: 'draft-7' })
}
