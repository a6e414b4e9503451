import { type Dialect, usageOf } from './dialect.ts'

export const gemini: Dialect = {
  path: (model, stream) =>
    `/models/${encodeURIComponent(model)}:${stream ? 'streamGenerateContent' : 'generateContent'}`,
  extreme: 'high',
  rewrite({ model: _model, ...body }, _to, effort) {
    if (!effort) return body
    // The API refuses a request that has both a budget and a level.
    const { thinkingBudget: _budget, ...thinking } = body.generationConfig?.thinkingConfig ?? {}
    const thinkingConfig = { ...thinking, thinkingLevel: effort }
    return { ...body, generationConfig: { ...body.generationConfig, thinkingConfig } }
  },
  hear({ modelVersion, candidates, usageMetadata: usage }, heard) {
    heard.model = modelVersion || heard.model
    const [candidate] = candidates ?? []
    for (const { text = '', thought, functionCall: call } of candidate?.content?.parts ?? []) {
      heard[thought ? 'reasoning' : 'text'] += text
      if (call)
        heard.calls.set(heard.calls.size, { id: call.id ?? '', name: call.name, args: JSON.stringify(call.args ?? {}) })
    }
    if (candidate?.finishReason) heard.isWhole = true
    if (!usage || !heard.isWhole) return
    // Counts of 0 are left out.
    const output = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0)
    const input = usage.promptTokenCount + (usage.toolUsePromptTokenCount ?? 0)
    heard.usage = usageOf(input, output, { cacheRead: usage.cachedContentTokenCount })
  },
}
