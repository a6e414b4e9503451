import type { z } from 'zod'
import { isRecord, show } from '../../src/base/values.ts'
import type { Path } from './mistake.ts'
import type { Parsed } from './parse.ts'

type Issue = z.core.$ZodIssue

/** Throws the most helpful of Zod's issues. Of a union's branches, it follows the one that the author meant. */
export function explain(parsed: Parsed, issues: readonly Issue[], base: Path = []): never {
  // A misspelt key is also a missing one, and the spelling is the cause.
  const issue = issues.find(({ code, path }) => code === 'unrecognized_keys' && !path.length) ?? (issues[0] as Issue)
  const path = [...base, ...issue.path]
  const value = valueAt(parsed.data, path)

  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys
    return parsed.refuse([...path, key], `expected ${issue.message}, but got the key ${show(key)}.`, 'key')
  }
  if (issue.code === 'invalid_union' && isRecord(value)) {
    const scores = issue.errors.map((branch) => countKnownKeys(branch, value))
    const best = Math.max(0, ...scores)
    if (best > 0) return explain(parsed, issue.errors[scores.indexOf(best)] as Issue[], path)
  }
  return parsed.refuse(path, `expected ${issue.message}, but got ${describe(value, parsed.spelling(path), issue)}`)
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], data)
}

function countKnownKeys(branch: readonly Issue[], value: Record<string, unknown>): number {
  let count = Object.keys(value).length
  for (const issue of branch) {
    if (issue.code === 'invalid_union' && issue.discriminator && !(issue.discriminator in value)) return 0
    if (issue.path.length > 0) continue
    if (issue.code === 'invalid_type') return 0
    if (issue.code === 'unrecognized_keys') count -= issue.keys.length
  }
  return count
}

function describe(value: unknown, spelling: string | undefined, { message }: Issue): string {
  if (value === undefined || (value === null && !spelling)) return 'nothing.'
  if (typeof value === 'string') {
    if (!/^a (?:step|part)/.test(message)) return `the string ${show(value)}.`
    const step = value === 'stall' || value === 'disconnect' ? `"${value}": true` : `"text": ${JSON.stringify(value)}`
    return `the string ${show(value)}. Write { ${step} }.`
  }
  if (typeof value === 'object' && value !== null) return `${show(value)}.`
  const written = spelling ?? String(value)
  const fix = message.startsWith('a string') ? ` Put it in quotes: "${written}".` : ''
  return `${typeof value === 'number' ? 'the number ' : ''}${written}.${fix}`
}
