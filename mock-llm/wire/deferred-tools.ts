import type { LlmRequest } from '../conversation/request.ts'

/** A client with a tool search of its own names its deferred tools only in text. */
export function isDeferredTool(name: string, { tools, system, messages }: LlmRequest): boolean {
  if (!tools.some((tool) => /tool_?search/i.test(tool.name))) return false
  const texts = [system, ...messages.map(({ role, text }) => (role === 'assistant' ? '' : text))]
  return texts.some((text) => text.split(/[^\w-]+/).includes(name))
}
