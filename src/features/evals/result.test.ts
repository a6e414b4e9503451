import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { writeResult } from './result.ts'

test('results of the same instant all stay, inside the folder, whatever the id', () => {
  const dir = join(scratchDir(), 'eval-results')
  const result = { model: '../a/b:c\\d', harness: 'dsh', eval: 'e', timing: { startedAt: '2026-01-02T03:04:05.006Z' } }
  const paths = ['pass', 'fail'].map((verdict) => writeResult(dir, { ...result, verdict }))

  const stem = '_._a_b_c_d_dsh_e_2026-01-02T03-04-05-006Z'
  expect(readdirSync(dir).sort()).toEqual(['.gitignore', `${stem}.json`, `${stem}_2.json`])
  expect(paths.map((path) => JSON.parse(readFileSync(path, 'utf8')).verdict)).toEqual(['pass', 'fail'])
})
