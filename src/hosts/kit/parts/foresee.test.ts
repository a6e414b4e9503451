import { relative } from 'node:path'
import { expect, test } from 'vitest'
import { markdown, putFiles } from '../../../../test/support/put-files.ts'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { claudeCodeLayout } from '../../claude-code/layout.ts'
import { reportDrops } from './foresee.ts'

test("a worker's part is dropped for another of the same name, and not for one of a similar name", () => {
  const dir = putFiles(scratchDir(), {
    'commands/git/branch.md': 'Branch',
    'commands/git-branch.md': 'Branch',
    'commands/ask.md': 'Ask',
    'skills/ask/SKILL.md': markdown('ask'),
    'agents/one.md': markdown('critic'),
    'agents/two.md': markdown('critic'),
  })
  const dropped = []
  const context = { launchDir: scratchDir(), resolve: (path) => path, emit: ({ file }) => dropped.push(file) }

  reportDrops(context, { plugins: [dir] }, claudeCodeLayout)

  expect(dropped.map((file) => relative(dir, file).replaceAll('\\', '/'))).toEqual([
    'skills/ask/SKILL.md',
    'agents/two.md',
  ])
})
