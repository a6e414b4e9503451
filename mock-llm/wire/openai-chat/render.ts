import { isRecord } from '../../../src/base/values.ts'
import type { LlmRequest } from '../../conversation/request.ts'
import type { CallPart, Frames, Part, RenderContext, Reply } from '../format.ts'
import { CREATED, EVENT_STREAM } from '../replies.ts'
import { openAiError } from './errors.ts'
import { logprobsOf } from './logprobs.ts'

const FINISH_REASONS = { stop: 'stop', toolCalls: 'tool_calls', length: 'length', refusal: 'stop' } as const
const FIELDS = { text: 'content', reasoning: 'reasoning_content', refusal: 'refusal' } as const

export function renderStream(reply: Reply, context: RenderContext): Frames {
  const { request } = context
  // The envelope is serialised once and left open, since every frame repeats it.
  const start = `data: ${JSON.stringify(envelope('chat.completion.chunk', reply, request)).slice(0, -1)},"choices":`
  const indexes = choiceIndexes(request)
  const frame = (delta: string, finish = 'null', more = ''): string => {
    let choices = ''
    for (const index of indexes)
      choices += `${index ? ',' : ''}{"index":${index},"delta":${delta}${more},"finish_reason":${finish}}`
    return `${start}[${choices}]}\n\n`
  }

  let calls = 0
  const framesOf = (part: Part): string[] => {
    if (part.type === 'toolCall') return callDeltas(part, calls++, context).map((delta) => frame(JSON.stringify(delta)))
    return part.chunks.map((chunk) => {
      const logprobs = part.type === 'text' && logprobsFor([chunk], request)
      const more = logprobs ? `,"logprobs":${JSON.stringify(logprobs)}` : ''
      return frame(`{"${FIELDS[part.type]}":${JSON.stringify(chunk)}}`, 'null', more)
    })
  }

  const options = request.params.stream_options
  const wantsUsage = isRecord(options) && options.include_usage === true
  return {
    contentType: EVENT_STREAM,
    opening: [frame(reply.parts[0]?.type === 'refusal' ? '{"role":"assistant"}' : '{"role":"assistant","content":""}')],
    parts: reply.parts.map(framesOf),
    closing: reply.error
      ? [`data: ${JSON.stringify({ error: openAiError(reply.error, 'messages') })}\n\n`]
      : [
          frame('{}', `"${finishReason(reply, context)}"`),
          ...(wantsUsage ? [`${start}[],"usage":${JSON.stringify(usageOf(reply))}}\n\n`] : []),
          'data: [DONE]\n\n',
        ],
  }
}

export function renderBody(reply: Reply, context: RenderContext): unknown {
  const { request, parsed } = context
  const chunksOf = (type: Part['type']): string[] =>
    reply.parts.flatMap((part) => (part.type === type ? part.chunks : []))
  const calls = reply.parts.filter((part) => part.type === 'toolCall')
  const [first] = calls
  const message = {
    role: 'assistant',
    content: chunksOf('text').join('') || (first || reply.finish === 'refusal' ? null : ''),
    refusal: reply.finish === 'refusal' ? chunksOf('refusal').join('') : null,
    reasoning_content: chunksOf('reasoning').join('') || undefined,
    ...(first &&
      (parsed.hasLegacyFunctions
        ? { function_call: { name: first.call.name, arguments: first.text } }
        : { tool_calls: calls.map((part) => wholeCall(part, part.text)) })),
  }
  const choice = {
    message,
    logprobs: logprobsFor(chunksOf('text'), request),
    finish_reason: finishReason(reply, context),
  }
  return {
    ...envelope('chat.completion', reply, request),
    choices: choiceIndexes(request).map((index) => ({ index, ...choice })),
    usage: usageOf(reply),
  }
}

function callDeltas(part: CallPart, index: number, { parsed }: RenderContext): object[] {
  if (parsed.hasLegacyFunctions) {
    const pieces = [{ name: part.call.name, arguments: '' }, ...part.chunks.map((chunk) => ({ arguments: chunk }))]
    return index === 0 ? pieces.map((piece) => ({ function_call: piece })) : []
  }
  const pieces = part.chunks.map((chunk) =>
    part.isFreeform ? { custom: { input: chunk } } : { function: { arguments: chunk } },
  )
  return [wholeCall(part, ''), ...pieces].map((piece) => ({ tool_calls: [{ index, ...piece }] }))
}

function wholeCall({ call: { id, name }, isFreeform }: CallPart, text: string): object {
  if (isFreeform) return { id, type: 'custom', custom: { name, input: text } }
  return { id, type: 'function', function: { name, arguments: text } }
}

function choiceIndexes({ params }: LlmRequest): number[] {
  return [...Array(params.n ?? 1).keys()]
}

function logprobsFor(chunks: readonly string[], { params }: LlmRequest): object | null {
  return params.logprobs ? { content: logprobsOf(chunks, params.top_logprobs), refusal: null } : null
}

function finishReason({ finish }: Reply, { parsed }: RenderContext): string {
  return finish === 'toolCalls' && parsed.hasLegacyFunctions ? 'function_call' : FINISH_REASONS[finish]
}

function envelope(object: string, { id }: Reply, { model }: LlmRequest): object {
  return { id: `chatcmpl-${id}`, object, created: CREATED, model }
}

function usageOf({ usage: { input, output, cacheRead, cacheWrite } }: Reply): object {
  const counts = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output }
  if (cacheRead === undefined && cacheWrite === undefined) return counts
  return { ...counts, prompt_tokens_details: { cached_tokens: cacheRead ?? 0, cache_write_tokens: cacheWrite } }
}
