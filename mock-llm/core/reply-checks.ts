import { show } from '../../src/base/values.ts'
import type { LlmRequest } from '../conversation/request.ts'
import type { ReplyPart, ToolCallStep } from '../script/steps.ts'
import type { Demands } from '../wire/format.ts'
import { parseArguments } from '../wire/messages.ts'
import type { Problem } from './failures.ts'
import { freeformInput } from './reply.ts'

const FOR_TEXT = 'Change the step. If the test means it, write text(content, { allowMismatch: true }).'
const FOR_CALL = 'Change the step. If the test means it, write toolCall(name, args, { allowUnoffered: true }).'

/** The ways in which a whole reply is not what its request demands. A provider would have held the model to that. */
export function findMismatches(parts: readonly ReplyPart[], request: LlmRequest, demands: Demands): Problem[] {
  if (parts.some(isExempt)) return []
  const calls = parts.filter((part) => part.type === 'toolCall')
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('')
  const problem = (advice: string) => (reason: string) => ({
    summary: `has a script whose reply does not fit the request.\n${reason}`,
    advice,
  })
  return [
    ...[...textMismatches(text, calls.length > 0, demands)].map(problem(FOR_TEXT)),
    ...[...callMismatches(calls, request, demands)].map(problem(FOR_CALL)),
  ]
}

function isExempt(part: ReplyPart): boolean {
  if (part.type === 'text') return Boolean(part.options?.allowMismatch)
  if (part.type === 'toolCall') return Boolean(part.options?.allowUnoffered)
  // Any request can end in a refusal or a failure.
  return part.type !== 'reasoning' && part.type !== 'gate'
}

function* textMismatches(text: string, hasCalls: boolean, demands: Demands): Iterable<string> {
  const stop = demands.stops?.find((each) => typeof each === 'string' && each !== '' && text.includes(each))
  if (stop) yield `The text contains the stop sequence ${show(stop)}, before which a provider would end it.`
  if (hasCalls) return
  if (demands.call) yield 'The request demands a tool call, and the reply has none.'
  if (demands.json && parseArguments(text) === text) yield 'The request demands JSON, and the text is not JSON.'
  if (demands.media) yield `The request asks for ${demands.media} in the reply, which a script cannot give.`
}

function* callMismatches(calls: readonly ToolCallStep[], { tools }: LlmRequest, demands: Demands): Iterable<string> {
  if (demands.oneCall && calls.length > 1) yield 'The request allows one tool call at a time.'
  for (const call of calls) {
    const { names } = demands
    if (names && !names.some((name) => call.name === name || call.name.endsWith(`__${name}`))) {
      yield `The request's tool choice allows only ${show(names)}, and the script calls ${show(call.name)}.`
    }
    if (tools.find(({ name }) => name === call.name)?.freeform && freeformInput(call) === undefined) {
      yield `${show(call.name)} is a free-form tool, so its arguments have to be a string or { input: string }.`
    }
  }
}
