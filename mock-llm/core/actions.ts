import type { LlmOutcome, LlmRequest } from '../conversation/request.ts'
import type { Answer, Content, FaultStep, Gate, HttpErrorStep, ReplyPart, StepFunction } from '../script/steps.ts'
import type { Part, ProviderError, Reply, WireFormat } from '../wire/format.ts'
import { splitChunks } from './chunks.ts'

/** A response as a list of things to do. Without a last `end` or `cut`, the connection stays open. */
export type Actions = readonly Action[]

export type Action =
  | { readonly type: 'head'; readonly status: number; readonly headers: Readonly<Record<string, string>> }
  | {
      readonly type: 'write'
      readonly frames: readonly string[]
      readonly parts: readonly Part[]
      /** More frames of the same part follow. */
      readonly isPartial?: boolean
    }
  | { readonly type: 'wait'; readonly ms: number }
  | { readonly type: 'refuse'; readonly ms: number }
  | { readonly type: 'hold'; readonly gate: Gate }
  | { readonly type: 'end'; readonly status: LlmOutcome['status'] }
  | { readonly type: 'cut' }

export interface ActionContext {
  readonly request: LlmRequest
  readonly format: WireFormat
  readonly chunkSize: number
  /** The length of the request's body. */
  readonly inputLength: number
  readonly finish?: 'length'
  nextCallId(): string
}

export const CHARACTERS_PER_TOKEN = 4

/** An answer that is ready to be rendered: it is no function, gate or `fault`. */
export type PlainAnswer = Exclude<Answer, StepFunction | Gate | FaultStep>

export function answerActions(answer: PlainAnswer, context: ActionContext): Actions {
  if (answer.type === 'httpError') return httpErrorActions(answer, context.format)
  if (answer.type === 'disconnect' && answer.options.afterChunks === undefined) return [{ type: 'cut' }]

  const steps =
    answer.type === 'reply' ? answer.parts.flatMap((step) => withFiller(step, context)) : withFiller(answer, context)
  const reply = buildReply(steps.filter(isContent), context)
  return context.request.stream ? streamActions(steps, reply, context) : wholeBodyActions(steps, reply, context)
}

/** An error that comes from the mock and not from its script. A header tells clients not to retry it. */
export function refusalActions(format: WireFormat, error: ProviderError, status: LlmOutcome['status']): Actions {
  return jsonActions(error.status, format.renderError(error), status, { 'x-should-retry': 'false' })
}

export function jsonActions(
  httpStatus: number,
  body: unknown,
  status: LlmOutcome['status'],
  headers: Record<string, string> = {},
  parts: readonly Part[] = [],
): Actions {
  return [
    { type: 'head', status: httpStatus, headers: { 'content-type': 'application/json', ...headers } },
    { type: 'write', frames: [JSON.stringify(body)], parts },
    { type: 'end', status },
  ]
}

function httpErrorActions({ status, options }: HttpErrorStep, format: WireFormat): Actions {
  const { message = `Scripted HTTP ${status} error.`, code, retryAfter } = options
  const headers: Record<string, string> = {}
  if (retryAfter !== undefined) {
    // The standard header holds whole seconds only.
    headers['retry-after'] = String(Math.ceil(retryAfter))
    headers['retry-after-ms'] = String(Math.round(retryAfter * 1000))
  }
  return jsonActions(status, format.renderError({ status, message, code }), 'error', headers)
}

function streamActions(steps: readonly ReplyPart[], reply: Reply, { format, request }: ActionContext): Actions {
  const frames = format.renderStream(reply, request)
  const actions: Action[] = [
    { type: 'head', status: 200, headers: { 'content-type': frames.contentType, 'cache-control': 'no-cache' } },
    { type: 'write', frames: frames.opening, parts: [] },
  ]

  let next = 0
  for (const step of steps) {
    if (step.type === 'stall') return actions
    if (step.type === 'disconnect') return [...actions, { type: 'cut' }]
    if (step.type === 'gate') actions.push({ type: 'hold', gate: step })
    else actions.push({ type: 'write', frames: frames.parts[next] ?? [], parts: reply.parts.slice(next, ++next) })
  }
  actions.push({ type: 'write', frames: frames.closing, parts: [] }, { type: 'end', status: 'replied' })
  return actions
}

/** A provider sends nothing of a reply that is not streamed until it has all of it. */
function wholeBodyActions(steps: readonly ReplyPart[], reply: Reply, { format, request }: ActionContext): Actions {
  const holds = steps.filter((step) => step.type === 'gate').map((gate): Action => ({ type: 'hold', gate }))
  const last = steps.at(-1)?.type
  if (last === 'stall') return holds
  if (last === 'disconnect') return [...holds, { type: 'cut' }]
  return [...holds, ...jsonActions(200, format.renderBody(reply, request), 'replied', {}, reply.parts)]
}

function buildReply(
  contents: readonly Content[],
  { chunkSize, inputLength, finish, nextCallId }: ActionContext,
): Reply {
  const parts = contents.map((content): Part => {
    if (content.type !== 'toolCall')
      return { type: content.type, text: content.text, chunks: splitChunks(content.text, chunkSize) }
    const text = JSON.stringify(content.args)
    const call = { id: nextCallId(), name: content.name, args: JSON.parse(text) }
    return { type: 'toolCall', call, text, chunks: splitChunks(text, chunkSize) }
  })

  const outputLength = parts.reduce((sum, { text }) => sum + text.length, 0)
  return {
    parts,
    finish: finish ?? (parts.some(({ type }) => type === 'toolCall') ? 'toolCalls' : 'stop'),
    usage: { input: estimateTokens(inputLength), output: estimateTokens(outputLength) },
  }
}

function withFiller(step: ReplyPart, { chunkSize }: ActionContext): ReplyPart[] {
  if (step.type !== 'disconnect') return [step]
  const filler: Content = { type: 'text', text: 'partial '.slice(0, chunkSize) }
  return [...Array.from({ length: step.options.afterChunks ?? 0 }, () => filler), step]
}

function isContent(step: ReplyPart): step is Content {
  return step.type === 'text' || step.type === 'reasoning' || step.type === 'toolCall'
}

function estimateTokens(characters: number): number {
  return Math.ceil(characters / CHARACTERS_PER_TOKEN)
}
