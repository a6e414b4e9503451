import { expect, test } from 'vitest'
import { findProvenanceProblems } from './provenance.ts'

const from = (model) => ({ outcome: { status: 'replied', live: { reached: true, model } } })
const scripted = { outcome: { status: 'replied' } }

test.for([
  ['gpt-5', 'gpt-5-2025-08-07', true],
  ['claude-x-latest', 'claude-x-20250929', true],
  ['maker/mind:free', 'maker/mind', true],
  ['gemini-3', 'models/gemini-3', true],
  ['llama', 'llama:latest', true],
  ['mind', 'mind-0528', true],
  ['mind', 'mind-2411', true],
  ['mind', 'mind-8192', false],
  ['gpt-5', 'gpt-5-mini', false],
  ['gpt-5', 'gpt-5.1', false],
  ['claude-x-4', 'claude-x-4-5', false],
  ['llama:70b', 'llama:8b', false],
  ['llama:70b', 'llama', false],
  ['maker/mind', 'other/mind', false],
  ['gpt-5-2025-08-07', 'gpt-5', false],
  ['gpt-5', undefined, false],
])('asked for %s, a reply from %s counts: %s', ([asked, answered, counts]) => {
  expect(findProvenanceProblems([from(asked), from(answered)], asked)).toEqual(
    counts ? [] : [expect.stringContaining('fallback')],
  )
})

test('one scripted reply among live ones is a problem, even half of one, but a title is none', () => {
  for (const reply of [
    scripted,
    { outcome: { status: 'aborted', text: 'Hal' } },
    { ...scripted, side: 'compaction' },
  ]) {
    expect(findProvenanceProblems([from('m'), reply], 'm')).toEqual([
      '1 of 2 replies came from a script or a replay, not from m.',
    ])
  }
  expect(findProvenanceProblems([from('m'), { ...scripted, side: 'title' }], 'm')).toEqual([])
})

test('a run with no request is a problem', () => {
  expect(findProvenanceProblems([], 'm')).toEqual(['No request reached the provider.'])
})

test('a scripted tool call that was cut short is a problem, and so is a provider that only gave errors', () => {
  const cutShort = { outcome: { status: 'aborted', toolCalls: [{ name: 'save' }] } }
  expect(findProvenanceProblems([from('m'), cutShort], 'm')).toEqual([expect.stringContaining('came from a script')])
  expect(findProvenanceProblems([{ outcome: { status: 'error', live: { reached: true } } }], 'm')).toEqual([
    'The provider answered no request with a reply.',
  ])
})
