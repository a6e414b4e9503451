import type { LlmRequest } from '../../conversation/request.ts'
import { isRecord } from '../../values.ts'
import type { Frames, Part, Reply } from '../format.ts'
import { CREATED, EVENT_STREAM } from '../replies.ts'

const FINISH_REASONS = { stop: 'stop', toolCalls: 'tool_calls', length: 'length' } as const

export function renderStream(reply: Reply, request: LlmRequest): Frames {
  // The envelope is serialised once and left open, since every frame repeats it.
  const start = `data: ${JSON.stringify(envelope('chat.completion.chunk', request)).slice(0, -1)},"choices":`
  const frame = (delta: string, finish = 'null'): string =>
    `${start}[{"index":0,"delta":${delta},"finish_reason":${finish}}]}\n\n`

  const options = request.params.stream_options
  const wantsUsage = isRecord(options) && options.include_usage === true
  let calls = 0
  return {
    contentType: EVENT_STREAM,
    opening: [frame('{"role":"assistant","content":""}')],
    parts: reply.parts.map((part) => deltasOf(part, part.type === 'toolCall' ? calls++ : 0).map((d) => frame(d))),
    closing: [
      frame('{}', `"${FINISH_REASONS[reply.finish]}"`),
      ...(wantsUsage ? [`${start}[],"usage":${JSON.stringify(usageOf(reply))}}\n\n`] : []),
      'data: [DONE]\n\n',
    ],
  }
}

export function renderBody(reply: Reply, request: LlmRequest): unknown {
  const join = (type: Part['type']): string => reply.parts.map((part) => (part.type === type ? part.text : '')).join('')
  const calls = reply.parts
    .filter((part) => part.type === 'toolCall')
    .map(({ call, text }) => ({ id: call.id, type: 'function', function: { name: call.name, arguments: text } }))
  const message = {
    role: 'assistant',
    content: join('text') || (calls.length > 0 ? null : ''),
    refusal: null,
    reasoning_content: join('reasoning') || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  }
  return {
    ...envelope('chat.completion', request),
    choices: [{ index: 0, message, logprobs: null, finish_reason: FINISH_REASONS[reply.finish] }],
    usage: usageOf(reply),
  }
}

/** As JSON. */
function deltasOf(part: Part, index: number): string[] {
  if (part.type !== 'toolCall') {
    const field = part.type === 'text' ? 'content' : 'reasoning_content'
    return part.chunks.map((chunk) => `{"${field}":${JSON.stringify(chunk)}}`)
  }

  const { id, name } = part.call
  return [
    { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] },
    ...part.chunks.map((chunk) => ({ tool_calls: [{ index, function: { arguments: chunk } }] })),
  ].map((delta) => JSON.stringify(delta))
}

function envelope(object: string, { index, model }: LlmRequest): object {
  return { id: `chatcmpl-${index}`, object, created: CREATED, model }
}

function usageOf({ usage: { input, output } }: Reply): object {
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output }
}
