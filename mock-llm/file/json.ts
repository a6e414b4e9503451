import { type ParseError, parse } from 'jsonc-parser'
import { findPasteMark, refuseAt, type Source } from './mistake.ts'

export function parseJson(source: Source): unknown {
  const { text } = source
  try {
    return JSON.parse(text)
  } catch (error) {
    const offset = findMistake(text)
    const got = offset < text.length ? JSON.stringify(text[offset]) : 'the end of the file'
    const reason = /^(.*?)(?: in JSON)? at position/.exec((error as Error).message)?.[1]
    const fix = findPasteMark(text.slice(offset, offset + 3)) ?? findFix(text, offset) ?? (reason && `${reason}.`)
    return refuseAt(source, offset, [], `expected valid JSON, but got ${got}.${fix ? ` ${fix}` : ''}`)
  }
}

function findFix(text: string, offset: number): string | undefined {
  const rest = text.slice(offset)
  if (/^[\]}]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(',')) return 'Remove the comma before it.'
  if (/^[/#]/.test(rest)) return 'JSON has no comments, but a YAML script can.'
  if (/^(?:NaN|Infinity)/.test(rest)) return 'JSON has no NaN or Infinity.'
  return /^['“”‘’]/.test(rest) ? 'Use straight double quotes.' : undefined
}

// V8 gives no position for an unexpected token.
function findMistake(text: string): number {
  const errors: ParseError[] = []
  try {
    parse(text, errors, { disallowComments: true })
  } catch {
    // Thousands of open brackets overflow its stack.
  }
  return errors[0]?.offset ?? 0
}
