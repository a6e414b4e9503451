import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { writeAtomically } from './files.ts'

test('a write makes its folder, and leaves no draft when it fails', () => {
  const dir = scratchDir()
  writeAtomically(join(dir, 'a/b.txt'), 'Grüße')
  expect(readFileSync(join(dir, 'a/b.txt'), 'utf8')).toBe('Grüße')
  expect(() => writeAtomically(join(dir, 'a'), 'over a folder')).toThrow()
  expect(readdirSync(dir, { recursive: true })).toEqual(['a', join('a', 'b.txt')])
})
