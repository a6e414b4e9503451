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

// V8 gives no position for an unexpected token, so look for the longest start of the text that could still become JSON.
function findMistake(text: string): number {
  let [good, bad] = [0, text.length + 1]
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1
    if (couldContinue(text.slice(0, middle))) good = middle
    else bad = middle
  }
  return good
}

function couldContinue(start: string): boolean {
  try {
    JSON.parse(start)
    return true
  } catch (error) {
    const { message } = error as Error
    return message.startsWith('Unexpected end') || Number(/at position (\d+)/.exec(message)?.[1]) >= start.length
  }
}
