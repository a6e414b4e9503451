import { costIn, type LiveFormat, usageOf } from '../live.ts'

export const live: LiveFormat = {
  path: () => '/chat/completions',
  extreme: 'xhigh',
  headers: ['openai-beta'],
  rewrite: (body, model, effort) => ({
    ...body,
    model,
    // OpenRouter's clients have an object for it, and the two must not disagree.
    ...(effort &&
      (body.reasoning ? { reasoning: { effort }, reasoning_effort: undefined } : { reasoning_effort: effort })),
    // A stream has no usage unless it is asked for.
    ...(body.stream && { stream_options: { ...body.stream_options, include_usage: true } }),
  }),
  read({ model, choices, usage }, reply) {
    reply.model = model || reply.model
    const [choice] = choices ?? []
    const said = choice?.delta ?? choice?.message ?? {}
    reply.text += said.content ?? ''
    reply.reasoning += said.reasoning_content ?? said.reasoning ?? ''
    if (said.refusal) reply.refusal = (reply.refusal ?? '') + said.refusal
    const calls = said.function_call ? [{ id: '', function: said.function_call }] : said.tool_calls
    for (const { index, id, function: called, custom } of calls ?? []) {
      const call = reply.calls.get(index ?? id) ?? {
        id,
        name: (called ?? custom)?.name,
        args: '',
        isFreeform: Boolean(custom),
      }
      call.args += called?.arguments ?? custom?.input ?? ''
      reply.calls.set(index ?? id, call)
    }
    if (choice?.finish_reason) reply.isWhole = true
    // Some servers send a running count with every chunk.
    if (!usage || !reply.isWhole) return
    reply.cost = costIn(usage)
    const details = usage.prompt_tokens_details
    // Google leaves reasoning out of completion_tokens, but not out of the total.
    const output = Math.max(usage.completion_tokens ?? Number.NaN, (usage.total_tokens ?? 0) - usage.prompt_tokens)
    reply.usage = usageOf(usage.prompt_tokens, output, {
      cacheRead: details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
      cacheWrite: details?.cache_write_tokens,
    })
  },
}
