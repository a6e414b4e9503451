import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { z } from 'zod'
import published from '../../schema/script.v1.json' with { type: 'json' }
import { readContents } from './contents.ts'
import { Place } from './place.ts'

const { steps } = parse(readFileSync(new URL('../testing/every-step.yaml', import.meta.url), 'utf8'), { merge: true })
const capture = { regex: '(a)', nth: 1, number: true }
const FILES = [
  ...steps.map((step) => ({ version: 1, steps: [step] })),
  { $schema: 'a', version: 1, model: { id: 'a', provider: 'openai' }, steps: [] },
  ...[
    { from: 'home' },
    { from: 'project' },
    { from: 'cwd', agent: 'a' },
    { from: 'session', agent: 'a' },
    { from: 'toolResult', tool: 'a', ...capture },
    { from: 'userMessage', ...capture },
  ].map((a) => ({ version: 1, placeholders: { a }, steps: [] })),
]
const VALUES = [null, true, false, '', '(a)', -1, 0, 0.005, 1, 399, 600, 10_001, 3_600_001, 2 ** 32, [], {}]

/** Each copy of `data` in which one value is another, or a key is added or missing. */
function changesOf(data) {
  if (typeof data !== 'object') return VALUES
  if (Array.isArray(data))
    return [...VALUES, ...data.flatMap((item, index) => changesOf(item).map((each) => data.with(index, each)))]
  const inner = Object.keys(data).flatMap((key) => {
    const { [key]: value, ...rest } = data
    return [rest, ...changesOf(value).map((each) => ({ ...rest, [key]: each }))]
  })
  return [...VALUES, { ...data, other: 1 }, ...inner]
}

function refusalOf(data) {
  const refuse = (_, message) => {
    throw message
  }
  try {
    readContents(new Place({ data, refuse, spelling() {} }))
  } catch (message) {
    return message
  }
}

test('the published schema accepts what the reader accepts, and nothing else', () => {
  const schema = z.fromJSONSchema(published)
  const disagreements = FILES.flatMap((file) => [file, ...changesOf(file)]).filter((file) => {
    const refusal = refusalOf(file)
    // A schema cannot count the groups of a regular expression.
    if (/one group.*the string/.test(refusal)) return false
    return schema.safeParse(file).success !== (refusal === undefined)
  })

  expect(FILES.map(refusalOf).filter(Boolean)).toEqual([])
  expect(disagreements.map((file) => JSON.stringify(file))).toEqual([])
})
