import { costIn, type Json, type LiveFormat, type ReplySoFar, usageOf } from '../live.ts'

export const live: LiveFormat = {
  path: () => '/messages',
  extreme: 'max',
  headers: ['anthropic-version', 'anthropic-beta'],
  query: ['beta'],
  aliases: { max_completion_tokens: 'max_tokens', stop: 'stop_sequences' },
  rewrite: (body, model, effort) => ({
    ...body,
    model,
    ...(effort && { output_config: { ...body.output_config, effort } }),
    // The greater efforts are refused while thinking is switched off.
    ...(effort && body.thinking?.type === 'disabled' && { thinking: undefined }),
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
        return readEnd(data, data.usage, reply)
      case 'message_delta':
        return readEnd(data.delta, data.usage, reply)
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

function readEnd(stop: Json, last: Json, reply: ReplySoFar): void {
  reply.isWhole = true
  if (stop?.stop_reason === 'refusal') reply.refusal = stop.stop_details?.explanation ?? ''
  reply.cost = costIn(last)
  const iterations: Json[] = last?.iterations ?? []
  // An advisor is another model, with other prices.
  if (reply.hasChangedModel || iterations.some(({ type }) => type === 'advisor_message')) return

  const given = Object.entries(last ?? {}).filter(([, count]) => count !== null)
  const main = { ...reply.counts, output_tokens: undefined, ...Object.fromEntries(given) }
  // The tokens of a compaction are billed, but are not in the counts at the top.
  const all = [main, ...iterations.filter(({ type }) => type === 'compaction')]
  const sum = (countOf: (counts: Json) => number): number => all.reduce((total, counts) => total + countOf(counts), 0)
  const cacheRead = sum((counts) => counts.cache_read_input_tokens ?? 0)
  const cacheWrite = sum((counts) => counts.cache_creation_input_tokens ?? 0)
  const cacheWriteHour = sum((counts) => counts.cache_creation?.ephemeral_1h_input_tokens ?? 0)
  // Anthropic's input_tokens leaves out the tokens that were read from or written to the cache.
  const input = sum((counts) => counts.input_tokens ?? Number.NaN) + cacheRead + cacheWrite
  reply.usage = usageOf(
    input,
    sum((counts) => counts.output_tokens),
    { cacheRead, cacheWrite, cacheWriteHour },
  )
}
