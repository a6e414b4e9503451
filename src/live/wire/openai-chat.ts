import { type Dialect, usageOf } from './dialect.ts'

export const openAiChat: Dialect = {
  path: () => '/chat/completions',
  extreme: 'xhigh',
  rewrite: (body, model, effort) => ({
    ...body,
    model,
    ...(effort && { reasoning_effort: effort }),
    // A stream has no usage unless it is asked for.
    ...(body.stream && { stream_options: { ...body.stream_options, include_usage: true } }),
  }),
  hear({ model, choices, usage }, heard) {
    heard.model = model || heard.model
    const [choice] = choices ?? []
    const said = choice?.delta ?? choice?.message ?? {}
    heard.text += said.content ?? ''
    heard.reasoning += said.reasoning_content ?? said.reasoning ?? ''
    for (const { index, id, function: called } of said.tool_calls ?? []) {
      const call = heard.calls.get(index ?? id) ?? { id, name: called?.name, args: '' }
      call.args += called?.arguments ?? ''
      heard.calls.set(index ?? id, call)
    }
    if (choice?.finish_reason) heard.isWhole = true
    // Some servers send a running count with every chunk.
    if (!usage || !heard.isWhole) return
    const details = usage.prompt_tokens_details
    // Google leaves reasoning out of completion_tokens, but not out of the total.
    const output = Math.max(usage.completion_tokens ?? Number.NaN, (usage.total_tokens ?? 0) - usage.prompt_tokens)
    heard.usage = usageOf(usage.prompt_tokens, output, {
      cacheRead: details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
      cacheWrite: details?.cache_write_tokens,
    })
  },
}
