import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { writeFiles } from '../../sandbox/files.ts'
import { findExcuse } from './excuses.ts'

test.for([
  ['/bin/sh: 1: jq: not found', /needs jq/],
  ['(eval):1: command not found: gh', /needs gh/],
  ["/usr/bin/env: 'bun': No such file or directory", /needs bun/],
  ["ModuleNotFoundError: No module named 'yaml'", /needs yaml/],
  ["Cannot find package 'declared' imported from hook.js", /dependency declared/],
  ['npm error code ENOTCACHED', /network/],
  ['Error: NOTES_API_KEY is not set', /variable NOTES_API_KEY/],
  ['/bin/sh: 1: ./hooks/start.sh: not found', undefined],
  ['bash: line 1: guard.sh: command not found', undefined],
  ["/usr/bin/env: 'bash\\r': No such file or directory", undefined],
  ["ModuleNotFoundError: No module named 'notes'", undefined],
  ["Cannot find package 'undeclared' imported from hook.js", undefined],
])('%s is excused as %s', async ([text, excuse]) => {
  const path = scratchDir()
  await writeFiles(path, { 'hooks/guard.sh': '', 'package.json': '{ "dependencies": { "declared": "1" } }' })

  expect(findExcuse(text, { path, name: 'notes' })).toEqual(excuse && expect.stringMatching(excuse))
})
