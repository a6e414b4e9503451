import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tailJsonLines } from './tail.ts'

test('hands over only new and whole records, to the very end', ({ onTestFinished }) => {
  const dir = mkdtempSync(join(tmpdir(), 'tail-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  const file = join(dir, 'log.jsonl')
  const line = Buffer.from('{"text":"🎭"}\n')
  const records: unknown[] = []
  const cleanups: (() => unknown)[] = []
  writeFileSync(file, '{"old":true}\n')
  const catchUp = tailJsonLines({ defer: (cleanup) => cleanups.push(cleanup) }, file, (record) => records.push(record))

  appendFileSync(file, line.subarray(0, 11))
  catchUp()
  expect(records).toEqual([])

  appendFileSync(file, line.subarray(11))
  for (const cleanup of cleanups) cleanup()
  expect(records).toEqual([{ text: '🎭' }])
})
