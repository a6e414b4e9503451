import { type LiveFormat, usageOf } from '../live.ts'

/** Gemini 2.5 has no levels. These are the budgets that Google's own Chat Completions route gives each effort. */
const BUDGETS: Record<string, number> = { low: 1024, medium: 8192, high: 24_576 }
const REFUSALS = [
  'SAFETY',
  'PROHIBITED_CONTENT',
  'BLOCKLIST',
  'SPII',
  'RECITATION',
  'IMAGE_SAFETY',
  'IMAGE_PROHIBITED_CONTENT',
]

export const live: LiveFormat = {
  path: (model, { stream }) =>
    `/models/${encodeURIComponent(model)}:${stream ? 'streamGenerateContent' : 'generateContent'}`,
  extreme: 'high',
  query: ['alt'],
  aliases: {
    max_tokens: 'generationConfig.maxOutputTokens',
    max_completion_tokens: 'generationConfig.maxOutputTokens',
    temperature: 'generationConfig.temperature',
    top_p: 'generationConfig.topP',
    seed: 'generationConfig.seed',
    stop: 'generationConfig.stopSequences',
  },
  rewrite({ model: _model, ...body }, model, effort) {
    if (!effort) return body
    // The API refuses a request that has both a budget and a level.
    const { thinkingBudget: _budget, thinkingLevel: _level, ...thinking } = body.generationConfig?.thinkingConfig ?? {}
    const thinkingConfig = {
      ...thinking,
      ...(model.includes('gemini-2.5') ? { thinkingBudget: BUDGETS[effort] } : { thinkingLevel: effort }),
    }
    return { ...body, generationConfig: { ...body.generationConfig, thinkingConfig } }
  },
  read({ modelVersion, candidates, promptFeedback, usageMetadata: usage }, reply) {
    reply.model = modelVersion || reply.model
    const [candidate] = candidates ?? []
    for (const { text = '', thought, functionCall: call } of candidate?.content?.parts ?? []) {
      reply[thought ? 'reasoning' : 'text'] += text
      if (call)
        reply.calls.set(reply.calls.size, { id: call.id ?? '', name: call.name, args: JSON.stringify(call.args ?? {}) })
    }
    if (REFUSALS.includes(candidate?.finishReason)) reply.refusal = candidate.finishMessage ?? ''
    // A blocked prompt gets no candidate.
    if (promptFeedback?.blockReason) reply.refusal = promptFeedback.blockReasonMessage ?? ''
    if (candidate?.finishReason || promptFeedback?.blockReason) reply.isWhole = true
    if (!usage || !reply.isWhole) return
    // Counts of 0 are left out.
    const output = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0)
    const input = usage.promptTokenCount + (usage.toolUsePromptTokenCount ?? 0)
    reply.usage = usageOf(input, output, { cacheRead: usage.cachedContentTokenCount })
  },
}
