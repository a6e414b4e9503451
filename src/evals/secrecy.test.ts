import { mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../scripts/testing/scratch.ts'
import { findLeaks, repositoryOf } from './secrecy.ts'

test.for([
  ['/app', 'cwd:\n/app/evals', 1],
  ['/app', 'PATH=/bin:/app', 1],
  ['/my (app)', 'file:///my%20(app)/x.js', 1],
  ['/app', 'src/app and /apple', 0],
])('%s in %j is %i leaks', ([repository, text, count]) => {
  expect(findLeaks([{ index: 0, system: '', tools: [], messages: [{ text }] }], repository)).toHaveLength(count)
})

test('the repository is the one around the folder', () => {
  const root = scratchDir()
  expect(repositoryOf(join(root, 'a'))).toBe(join(root, 'a'))
  mkdirSync(join(root, '.git'))
  expect(repositoryOf(join(root, 'a'))).toBe(root)
  expect(repositoryOf(tmpdir())).toBeUndefined()
})
