import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { exportedFile, readManifest } from './manifest.ts'

test('a manifest may be missing or start with a byte order mark, and a broken one is named', () => {
  const dir = scratchDir()
  const file = join(dir, 'package.json')
  expect(readManifest(dir)).toEqual({})
  writeFileSync(file, '\ufeff{ "name": "a" }')
  expect(readManifest(dir)).toEqual({ name: 'a' })
  writeFileSync(file, '{ "name": ')
  expect(() => readManifest(dir)).toThrow(`Could not read ${file}: `)
})

test.for([
  ['./a.js', '.', './a.js'],
  [{ types: './a.d.ts', require: './a.cjs', import: './a.js' }, '.', './a.js'],
  [{ '.': { browser: './b.js', node: { default: './a.js' } } }, '.', './a.js'],
  [{ '.': [{ worker: './b.js' }, './a.js'] }, '.', './a.js'],
  [{ './*': './lib/*.js' }, './server', './lib/server.js'],
  [{ './other': './b.js' }, '.', undefined],
  [undefined, '.', undefined],
])('exports %j gives, for %s, %s', ([exports, subpath, file]) => {
  expect(exportedFile({ exports }, subpath)).toBe(file)
})
