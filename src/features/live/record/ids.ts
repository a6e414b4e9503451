import type { LlmMessage } from '../../../../mock-llm/index.ts'
import { type CapturedValue, findCaptures } from '../../../../mock-llm/internal.ts'

export const WORD = /[\w-]+/g

// How many words before and after an id to recognise it by. The fewer, the less there is that can change.
const CONTEXTS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 1],
  [2, 2],
  [3, 3],
] as const

export function isId(word: string): boolean {
  return /^\d{4,}$|^[a-f]{8,}$/.test(word) || (word.length >= 6 && /\d/.test(word))
}

export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

/** The ids that the model was given, each with the message that first had it. Those that it made up are not among them. */
export function findIds(messages: readonly LlmMessage[]): Map<string, LlmMessage> {
  const first = new Map<string, LlmMessage>()
  for (const message of messages) {
    const calls = message.role === 'assistant' ? JSON.stringify(message.toolCalls ?? []).replace(/\\./g, ' ') : ''
    for (const word of `${message.text} ${calls}`.match(WORD) ?? [])
      if (isId(word) && !first.has(word)) first.set(word, message)
  }
  return new Map([...first].filter(([, { role }]) => role === 'tool' || role === 'user'))
}

/** How another run finds the id that stands where this one does. */
export function captureOf(
  id: string,
  source: LlmMessage,
  messages: readonly LlmMessage[],
  redact: (text: string) => string,
): CapturedValue {
  const tokensOf = (line: string): string[] => line.match(/[\w-]+| +|./gs) ?? []
  const line = source.text.split(/\r?\n/).find((each) => tokensOf(each).includes(id)) as string
  const tokens = tokensOf(line)
  const at = tokens.indexOf(id)
  const shareable = new Set(redact(line).match(WORD))
  // A hexadecimal id can happen to have no letter.
  const shape = /^\d+$/.test(id) ? (id.length < 6 ? '\\d+' : '[\\da-f]+') : `[\\w-]{${id.length - 2},}`
  const where =
    source.role === 'tool'
      ? ({ from: 'toolResult', tool: source.name || undefined } as const)
      : ({ from: 'userMessage' } as const)

  const tries = CONTEXTS.map(([before, after]) => {
    const left = context(tokens.slice(0, at).reverse(), before, '^', shareable).reverse().join('')
    const right = context(tokens.slice(at + 1), after, '$', shareable).join('')
    const capture = { ...where, regex: `${left || '(?<![\\w-])'}(${shape})${right ? `(?=${right})` : '(?![\\w-])'}` }
    return { capture, values: findCaptures(capture, messages) }
  }).filter(({ values }) => values.includes(id))
  const [best] = tries.sort((a, b) => a.values.length - b.values.length)
  if (!best) throw new Error(`No pattern finds an id again in the line ${JSON.stringify(redact(line))}.`)
  const nth = best.values.indexOf(id) + 1
  return { ...best.capture, ...(nth > 1 && { nth }) }
}

/** Patterns for the tokens beside an id, outwards. They end at a path or a secret, which another machine has not. */
function context(tokens: readonly string[], words: number, edge: string, shareable: ReadonlySet<string>): string[] {
  const patterns: string[] = []
  let left = words
  for (const token of tokens) {
    if (left === 0 || /[<>*~]/.test(token)) return patterns
    if (/[/\\]/.test(token)) return [...patterns, literal(token)]
    const isWord = /[\w-]/.test(token)
    const varies = isWord && (isId(token) || /\d/.test(token))
    if (isWord && !varies && !shareable.has(token)) return patterns
    if (isWord) left--
    patterns.push(varies ? '[\\w-]+' : token.startsWith(' ') ? ' +' : literal(token))
  }
  return left === 0 ? patterns : [...patterns, edge]
}
