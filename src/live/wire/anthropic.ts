import { type Dialect, type Heard, type Json, usageOf } from './dialect.ts'

export const anthropic: Dialect = {
  path: () => '/messages',
  extreme: 'max',
  rewrite: (body, model, effort) => ({
    ...body,
    model,
    ...(effort && { output_config: { ...body.output_config, effort } }),
  }),
  hear(data, heard) {
    switch (data.type) {
      case 'message_start':
        heard.model = data.message.model
        heard.counts = data.message.usage
        return
      case 'content_block_start':
        return hearBlock(data.content_block, data.index, heard)
      case 'content_block_delta': {
        const call = heard.calls.get(data.index)
        if (call) call.args += data.delta.partial_json ?? ''
        return hearBlock(data.delta, data.index, heard)
      }
      case 'message':
        heard.model = data.model
        for (const [index, block] of data.content.entries()) hearBlock(block, index, heard)
        return hearEnd(data.usage, heard)
      case 'message_delta':
        return hearEnd(data.usage, heard)
    }
  },
}

function hearBlock({ type, text, thinking, id, name, input, to }: Json, index: number, heard: Heard): void {
  if (type === 'fallback') Object.assign(heard, { model: to?.model, hasChangedModel: true })
  heard.text += text ?? ''
  heard.reasoning += thinking ?? ''
  if (type !== 'tool_use') return
  // In a stream the input starts as {}, and its text follows.
  heard.calls.set(index, { id, name, args: Object.keys(input ?? {}).length > 0 ? JSON.stringify(input) : '' })
}

function hearEnd(last: Json, heard: Heard): void {
  heard.isWhole = true
  if (heard.hasChangedModel) return
  const count = (name: string): Json => last?.[name] ?? heard.counts?.[name]
  const cacheRead = count('cache_read_input_tokens') ?? 0
  const cacheWrite = count('cache_creation_input_tokens') ?? 0
  const cacheWriteHour = count('cache_creation')?.ephemeral_1h_input_tokens
  // Here input_tokens is only what the cache had no part in.
  const input = (count('input_tokens') ?? Number.NaN) + cacheRead + cacheWrite
  heard.usage = usageOf(input, last?.output_tokens, { cacheRead, cacheWrite, cacheWriteHour })
}
