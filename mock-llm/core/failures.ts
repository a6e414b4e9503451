import { messageOf, show } from '../../src/base/values.ts'
import { describeUnplannedCompactions } from '../conversation/compactions.ts'
import type { LlmRequest } from '../conversation/request.ts'

/** Something that works against a mock, and would not against a real provider. */
export interface Problem {
  /** Completes a sentence that starts with the mock's name. A mock warns once for each. */
  readonly summary: string
  readonly advice: string
}

export function unscriptedError(
  label: string,
  request: LlmRequest,
  unused: readonly string[],
  requests: readonly LlmRequest[],
): Error {
  const step = "text('...')"
  const subject = request.text || request.toolResults[0]?.text
  const excerpt = show(subject?.trim().split('\n', 1)[0]?.slice(0, 40).toWellFormed())
  const routed = `when(${request.text ? excerpt : `{ toolResult: ${excerpt} }`}, ${step})`
  return report(
    `${label} got a request that its script has no step for.`,
    describeRequest(request),
    list('Steps that are left, but do not match:', unused),
    ...describeUnplannedCompactions(requests),
    `Add a step such as ${step}${subject ? ` or ${routed}` : ''}, or set allowUnscripted.`,
  )
}

export function rejectedError(label: string, request: LlmRequest, flaw: string): Error {
  return report(`${label} got a conversation that a real provider would reject.\n${flaw}`, describeRequest(request))
}

export function problemError(label: string, request: LlmRequest, { summary, advice }: Problem): Error {
  return report(`${label} ${summary}`, describeRequest(request), advice)
}

export function thrownError(label: string, request: LlmRequest, culprit: string, cause: unknown): Error {
  const { message } = report(`${label} failed in ${culprit}: ${messageOf(cause)}`, describeRequest(request))
  return new Error(message, { cause })
}

export function unusedError(
  label: string,
  unused: readonly string[],
  requests: readonly LlmRequest[],
  strays: readonly string[],
): Error {
  const steps = unused.length === 1 ? '1 unused step' : `${unused.length} unused steps`
  const last = requests.findLast(({ side }) => side === undefined)
  const diagnosis = requests.length > 0 ? 'it got only side requests' : 'the agent never called its mock'
  return report(
    last ? `${label} has ${steps}.` : `${label} has ${steps}: ${diagnosis}.`,
    list('Unused:', unused),
    list('Refused, as they were not model requests:', strays),
    ...describeUnplannedCompactions(requests),
    last ? `The last turn was:\n${describeRequest(last)}` : '',
    last
      ? 'Wait for the turn that takes them, remove them, or set allowUnusedSteps.'
      : "Check that the agent is prompted and that its base URL is the mock's, or set allowUnusedSteps.",
  )
}

function describeRequest({ index, path, model, session, side, text, toolResults, tools }: LlmRequest): string {
  const facts = [`model ${show(model)}`, session && `session ${show(session)}`, side && `side ${show(side)}`]
  return [
    `requests[${index}]:  POST ${path}, ${facts.filter(Boolean).join(', ')}`,
    ...(text ? [`User text:    ${show(text, 400)}`] : []),
    ...toolResults.map((result) => `Tool result:  ${result.name || result.callId} ${show(result.text, 400)}`),
    `Tools:        ${tools.map(({ name }) => (/^[\w.:-]+$/.test(name) ? name : show(name))).join(', ') || 'none'}`,
  ].join('\n')
}

const LIST_LIMIT = 10

function list(heading: string, items: readonly string[]): string {
  const rest = items.length > LIST_LIMIT ? [`and ${items.length - LIST_LIMIT} more`] : []
  return items.length > 0 ? [heading, ...items.slice(0, LIST_LIMIT), ...rest].join('\n  ') : ''
}

function report(...paragraphs: string[]): Error {
  return new Error(paragraphs.filter(Boolean).join('\n\n'))
}
