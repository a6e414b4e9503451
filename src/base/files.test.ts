import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { readText, writeAtomically } from './files.ts'

test('a write makes its folder, and leaves no draft when it fails', () => {
  const dir = scratchDir()
  writeAtomically(join(dir, 'a/b.txt'), '\uFEFFGrüße')
  expect(readText(join(dir, 'a/b.txt'))).toBe('Grüße')
  expect(() => writeAtomically(join(dir, 'a'), 'over a folder')).toThrow()
  expect(readdirSync(dir, { recursive: true })).toEqual(['a', join('a', 'b.txt')])
})

test.for([
  ['café', 'latin1'],
  ['\uFEFFcafe', 'utf16le'],
  ['cafe', 'utf16le'],
])('%j in %s is refused', ([text, encoding]) => {
  const file = join(scratchDir(), 'a.txt')
  writeFileSync(file, text, encoding)
  expect(() => readText(file)).toThrow(`${file} is not UTF-8 text. Save it as UTF-8.`)
})
