import { mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../scripts/testing/scratch.ts'
import { findLeaks, repositoryOf } from './secrecy.ts'

test.for([
  ['/my/app', 'cwd:\n/my/app/evals', 1],
  ['/my/app', 'PATH=/bin:/my/app', 1],
  ['/my/new (app)', 'file:///my/new%20(app)/x.js', 1],
  ['/my/app', 'src/my/app and /my/apple', 0],
  ['/usr', 'such as /usr/some-example', 0],
  ['/usr', 'in /usr/bin/x', 1],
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
