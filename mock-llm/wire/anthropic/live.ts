import { type Json, type LiveFormat, type ReplySoFar, usageOf } from '../live.ts'

export const live: LiveFormat = {
  path: () => '/messages',
  extreme: 'max',
  rewrite: (body, model, effort) => ({
    ...body,
    model,
    ...(effort && { output_config: { ...body.output_config, effort } }),
  }),
  read(data, reply) {
    switch (data.type) {
      case 'message_start':
        reply.model = data.message.model
        reply.counts = data.message.usage
        return
      case 'content_block_start':
        return readBlock(data.content_block, data.index, reply)
      case 'content_block_delta': {
        const call = reply.calls.get(data.index)
        if (call) call.args += data.delta.partial_json ?? ''
        return readBlock(data.delta, data.index, reply)
      }
      case 'message':
        reply.model = data.model
        for (const [index, block] of data.content.entries()) readBlock(block, index, reply)
        return readEnd(data.usage, reply)
      case 'message_delta':
        return readEnd(data.usage, reply)
    }
  },
}

function readBlock({ type, text, thinking, id, name, input, to }: Json, index: number, reply: ReplySoFar): void {
  if (type === 'fallback') Object.assign(reply, { model: to?.model, hasChangedModel: true })
  reply.text += text ?? ''
  reply.reasoning += thinking ?? ''
  if (type !== 'tool_use') return
  // In a stream the input starts as {}, and its text follows.
  reply.calls.set(index, { id, name, args: Object.keys(input ?? {}).length > 0 ? JSON.stringify(input) : '' })
}

function readEnd(last: Json, reply: ReplySoFar): void {
  reply.isWhole = true
  if (reply.hasChangedModel) return
  const count = (name: string): Json => last?.[name] ?? reply.counts?.[name]
  const cacheRead = count('cache_read_input_tokens') ?? 0
  const cacheWrite = count('cache_creation_input_tokens') ?? 0
  const cacheWriteHour = count('cache_creation')?.ephemeral_1h_input_tokens
  // Anthropic's input_tokens leaves out the tokens that were read from or written to the cache.
  const input = (count('input_tokens') ?? Number.NaN) + cacheRead + cacheWrite
  reply.usage = usageOf(input, last?.output_tokens, { cacheRead, cacheWrite, cacheWriteHour })
}
