import type { LlmOutcome, ScriptedUsage } from '../conversation/request.ts'
import { isContent } from '../script/nesting.ts'
import type { Answer, Content, FaultStep, Gate, HttpErrorStep, ReplyPart, StepFunction } from '../script/steps.ts'
import type { Part, ProviderError, Reply, WireFormat } from '../wire/format.ts'
import { buildReply, providerError, type ReplyContext } from './reply.ts'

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
  | { readonly type: 'usage'; readonly usage: ScriptedUsage }
  | { readonly type: 'wait'; readonly ms: number }
  | { readonly type: 'refuse'; readonly ms: number }
  | { readonly type: 'hold'; readonly gate: Gate }
  | { readonly type: 'end'; readonly status: LlmOutcome['status'] }
  | { readonly type: 'cut'; readonly reset?: boolean }

export interface ActionContext extends ReplyContext {
  readonly format: WireFormat
}

/** An answer that is ready to be rendered: it is no function, gate or `fault`. */
export type PlainAnswer = Exclude<Answer, StepFunction | Gate | FaultStep>

export function answerActions(answer: PlainAnswer, context: ActionContext): Actions {
  if (answer.type === 'httpError') return httpErrorActions(answer, context.format)
  if (answer.type === 'disconnect' && answer.options.afterChunks === undefined) return [{ type: 'cut' }]

  const steps =
    answer.type === 'reply' ? answer.parts.flatMap((step) => withFiller(step, context)) : withFiller(answer, context)
  const last = steps.at(-1)
  const reply = buildReply(
    steps.filter(isContent),
    context,
    last?.type === 'httpError' ? providerError(last) : undefined,
  )
  const actions = context.request.stream
    ? streamActions(steps, reply, context)
    : wholeBodyActions(steps, reply, context)
  const usage = reply.scriptedUsage
  return usage && actions.at(-1)?.type === 'end' ? actions.toSpliced(-1, 0, { type: 'usage', usage }) : actions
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

function httpErrorActions(step: HttpErrorStep, format: WireFormat): Actions {
  const { retryAfter } = step.options
  const headers: Record<string, string> = {}
  if (retryAfter !== undefined) {
    // The standard header holds whole seconds only.
    headers['retry-after'] = String(Math.ceil(retryAfter))
    headers['retry-after-ms'] = String(Math.round(retryAfter * 1000))
  }
  return jsonActions(step.status, format.renderError(providerError(step)), 'error', headers)
}

function streamActions(steps: readonly ReplyPart[], reply: Reply, context: ActionContext): Actions {
  const frames = context.format.renderStream(reply, context)
  const actions: Action[] = [
    { type: 'head', status: 200, headers: { 'content-type': frames.contentType, 'cache-control': 'no-cache' } },
    { type: 'write', frames: frames.opening, parts: [] },
  ]

  let next = 0
  for (const step of steps) {
    if (step.type === 'stall') return actions
    if (step.type === 'disconnect') return [...actions, { type: 'cut', reset: step.options.reset }]
    if (step.type === 'httpError') break
    if (step.type === 'gate') actions.push({ type: 'hold', gate: step })
    else actions.push({ type: 'write', frames: frames.parts[next] ?? [], parts: reply.parts.slice(next, ++next) })
  }
  actions.push(
    { type: 'write', frames: frames.closing, parts: [] },
    { type: 'end', status: reply.error ? 'error' : 'replied' },
  )
  return actions
}

/** A provider sends nothing of a reply that is not streamed until it has all of it. */
function wholeBodyActions(steps: readonly ReplyPart[], reply: Reply, context: ActionContext): Actions {
  const holds = steps.filter((step) => step.type === 'gate').map((gate): Action => ({ type: 'hold', gate }))
  const last = steps.at(-1)
  if (last?.type === 'stall') return holds
  if (last?.type === 'disconnect') return [...holds, { type: 'cut' }]
  if (last?.type === 'httpError') return [...holds, ...httpErrorActions(last, context.format)]
  return [...holds, ...jsonActions(200, context.format.renderBody(reply, context), 'replied', {}, reply.parts)]
}

function withFiller(step: ReplyPart, { chunkSize }: ActionContext): ReplyPart[] {
  if (step.type !== 'disconnect') return [step]
  const filler: Content = { type: 'text', text: 'partial '.slice(0, chunkSize) }
  return [...Array.from({ length: step.options.afterChunks ?? 0 }, () => filler), step]
}
