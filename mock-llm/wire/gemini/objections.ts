import type { Json } from '../live.ts'
import { fieldOf } from './config.ts'

/** What Google refuses in `contents` that have been parsed without an error. */
export function findObjections(contents: readonly Json[], model: string): string[] {
  const partsWith = (content: Json, field: string): Json[] =>
    [content?.parts ?? []].flat().filter((part) => fieldOf(part, field))
  const objections = new Set<string>()
  // Signatures are only checked since the user's latest words.
  const turnStart = contents.findLastIndex(
    (content) => content.role !== 'model' && partsWith(content, 'functionResponse').length === 0,
  )
  for (const [index, content] of contents.entries()) {
    const calls = partsWith(content, 'functionCall')
    // A client may keep each chunk of a stream as a content of its own.
    if (calls.length === 0 || partsWith(contents[index - 1], 'functionCall').length > 0) continue
    if (index > turnStart && /gemini-[3-9]/.test(model) && !fieldOf(calls[0], 'thoughtSignature')) {
      objections.add('A function call came back without its thoughtSignature. Return the part as it was received.')
    }
    const results = partsWith(contents[index + 1], 'functionResponse').length
    if (results > 0 && results < calls.length) {
      objections.add('The results of parallel function calls are spread over several contents. Put them in one.')
    }
  }
  return [...objections]
}
