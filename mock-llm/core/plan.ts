import type { LlmOutcome, LlmRequest } from '../conversation/request.ts'
import type { Answer, Content, FaultStep, Gate, HttpErrorStep, ReplyPart, StepFunction } from '../script/steps.ts'
import type { Part, ProviderError, Reply, WireFormat } from '../wire/format.ts'
import { splitChunks } from './chunks.ts'

/** A response as data. A plan without a last `end` or `cut` leaves the connection open. */
export type Plan = readonly Action[]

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

export interface PlanContext {
  readonly request: LlmRequest
  readonly format: WireFormat
  readonly chunkSize: number
  /** The length of the request's body. */
  readonly inputLength: number
  readonly finish?: 'length'
  nextCallId(): string
}

export const CHARACTERS_PER_TOKEN = 4

/** An answer with its functions called, its outer gates passed and no `fault` in it. */
export type SettledAnswer = Exclude<Answer, StepFunction | Gate | FaultStep>

export function planAnswer(answer: SettledAnswer, context: PlanContext): Plan {
  if (answer.type === 'httpError') return planHttpError(answer, context.format)
  if (answer.type === 'disconnect' && answer.options.afterChunks === undefined) return [{ type: 'cut' }]

  const steps =
    answer.type === 'reply' ? answer.parts.flatMap((step) => withFiller(step, context)) : withFiller(answer, context)
  const reply = buildReply(steps.filter(isContent), context)
  return context.request.stream ? planStream(steps, reply, context) : planWhole(steps, reply, context)
}

/** An error of the mock's own. A retry would only repeat it, so clients are told not to. */
export function planRefusal(format: WireFormat, error: ProviderError, status: LlmOutcome['status']): Plan {
  return planJson(error.status, format.renderError(error), status, { 'x-should-retry': 'false' })
}

export function planJson(
  httpStatus: number,
  body: unknown,
  status: LlmOutcome['status'],
  headers: Record<string, string> = {},
  parts: readonly Part[] = [],
): Plan {
  return [
    { type: 'head', status: httpStatus, headers: { 'content-type': 'application/json', ...headers } },
    { type: 'write', frames: [JSON.stringify(body)], parts },
    { type: 'end', status },
  ]
}

function planHttpError({ status, options }: HttpErrorStep, format: WireFormat): Plan {
  const { message = `Scripted HTTP ${status} error.`, code, retryAfter } = options
  const headers: Record<string, string> = {}
  if (retryAfter !== undefined) {
    // The standard header holds whole seconds only.
    headers['retry-after'] = String(Math.ceil(retryAfter))
    headers['retry-after-ms'] = String(Math.round(retryAfter * 1000))
  }
  return planJson(status, format.renderError({ status, message, code }), 'error', headers)
}

function planStream(steps: readonly ReplyPart[], reply: Reply, { format, request }: PlanContext): Plan {
  const frames = format.renderStream(reply, request)
  const plan: Action[] = [
    { type: 'head', status: 200, headers: { 'content-type': frames.contentType, 'cache-control': 'no-cache' } },
    { type: 'write', frames: frames.opening, parts: [] },
  ]

  let next = 0
  for (const step of steps) {
    if (step.type === 'stall') return plan
    if (step.type === 'disconnect') return [...plan, { type: 'cut' }]
    if (step.type === 'gate') plan.push({ type: 'hold', gate: step })
    else plan.push({ type: 'write', frames: frames.parts[next] ?? [], parts: reply.parts.slice(next, ++next) })
  }
  plan.push({ type: 'write', frames: frames.closing, parts: [] }, { type: 'end', status: 'replied' })
  return plan
}

/** A provider sends nothing of a reply that is not streamed until it has all of it. */
function planWhole(steps: readonly ReplyPart[], reply: Reply, { format, request }: PlanContext): Plan {
  const holds = steps.filter((step) => step.type === 'gate').map((gate): Action => ({ type: 'hold', gate }))
  const last = steps.at(-1)?.type
  if (last === 'stall') return holds
  if (last === 'disconnect') return [...holds, { type: 'cut' }]
  return [...holds, ...planJson(200, format.renderBody(reply, request), 'replied', {}, reply.parts)]
}

function buildReply(contents: readonly Content[], { chunkSize, inputLength, finish, nextCallId }: PlanContext): Reply {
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

function withFiller(step: ReplyPart, { chunkSize }: PlanContext): ReplyPart[] {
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
