import { mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { findRepositoryLeak, repositoryOf } from './secrecy.ts'

test.for([
  ['/my/app', 'cwd:\n/my/app/evals', true],
  ['/my/app', 'PATH=/bin:/my/app', true],
  ['/my/new (app)', 'file:///my/new%20(app)/x.js', true],
  ['/my/app', 'src/my/app and /my/apple', false],
  ['/usr', 'such as /usr/some-example', false],
  ['/usr', 'in /usr/bin/x', true],
])('%s in %j is a leak: %s', ([repository, text, leaks]) => {
  expect(findRepositoryLeak({ index: 0, system: '', tools: [], messages: [{ text }] }, repository) !== undefined).toBe(
    leaks,
  )
})

test('the repository is the one around the folder', () => {
  const root = scratchDir()
  expect(repositoryOf(join(root, 'a'))).toBe(join(root, 'a'))
  mkdirSync(join(root, '.git'))
  expect(repositoryOf(join(root, 'a'))).toBe(root)
  expect(repositoryOf(tmpdir())).toBeUndefined()
})

test.for([{ system: 'You work in /my/app' }, { tools: [{ description: 'Reads /my/app/a.txt' }] }])(
  '%j is a leak too',
  (part) => {
    expect(findRepositoryLeak({ index: 0, system: '', tools: [], messages: [], ...part }, '/my/app')).toContain(
      'was not sent',
    )
  },
)
