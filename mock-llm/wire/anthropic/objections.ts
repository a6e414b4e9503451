import type { Json } from '../live.ts'

const MIN_BUDGET = 1024
const MAX_CACHE_MARKS = 4

/** What Anthropic refuses in a body that has been parsed without an error. */
export function findObjections({ system, tools, messages, thinking }: Json): string[] {
  const objections = new Set<string>()
  let cacheMarks = [system, tools].flat().filter((block) => block?.cache_control).length
  for (const { role, content } of messages) {
    for (const block of Array.isArray(content) ? content : []) {
      if (block.cache_control) cacheMarks++
      if (block.type === 'thinking' && !block.signature) {
        objections.add('A thinking block came back without its signature. Return the block as it was received.')
      } else if (role === 'user' && block.type === 'text' && block.text === '') {
        objections.add('A user message has a text block that is empty.')
      }
    }
  }
  if (cacheMarks > MAX_CACHE_MARKS) objections.add(`More than ${MAX_CACHE_MARKS} blocks have cache_control.`)
  if (thinking?.type === 'enabled' && !(thinking.budget_tokens >= MIN_BUDGET)) {
    objections.add(`thinking of the type 'enabled' needs budget_tokens of at least ${MIN_BUDGET}.`)
  }
  return [...objections]
}
