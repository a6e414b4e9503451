import { stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { formatReport } from './check-report.ts'

test('each host has a column, a fault that hosts share is told once, and a name stays text', () => {
  const skill = { kind: 'skills', name: 'a\u001b[2Jb', file: 'SKILL.md', status: 'fault' }
  const hook = { kind: 'hooks', name: 'Stop', file: 'hooks.json', status: 'not checked', reason: 'It needs jq.' }
  const faults = [{ file: 'SKILL.md', text: 'It is broken.' }]
  const results = [
    { plugin: 'notes', host: 'codex', parts: [skill, hook], faults, tokens: 1200 },
    { plugin: 'notes', host: 'pi', parts: [skill], faults },
  ]

  const lines = stripVTControlCharacters(formatReport({ results, faults: [] })).split('\n')

  expect(lines.filter(Boolean).map((line) => line.trim().replaceAll(/ {2,}/g, ' | '))).toEqual([
    'notes | codex | pi',
    'skill a\\u001b[2Jb | fault | fault',
    'hook Stop | not checked | -',
    'tokens added | 1,200 | ?',
    'Not checked',
    'It needs jq.',
    'codex: hook Stop',
    'Fault in SKILL.md, on codex, pi',
    'It is broken.',
    '1 fault, 0 ok, 1 not checked',
  ])
})
