import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCheck } from '../../test/support/check.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { writeFiles } from '../sandbox/files.ts'

test.for([
  [['gone'], /gone is no folder/],
  [[], /has no plugin, marketplace, skill or MCP server/],
  [['--host', 'clod'], /clod/],
  [['--env', 'KEY'], /Write NAME=value/],
])('check %j exits with 2, since no plugin is at fault', async ([args, message]) => {
  expect(await runCheck(...args)).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringMatching(message) })
})

test('a marketplace that is no JSON is a fault, and needs no host', async () => {
  const dir = scratchDir()
  await writeFiles(join(dir, '.claude-plugin'), { 'marketplace.json': '{ "plugins": [], }' })

  const { exitCode, stdout } = await runCheck(dir)

  expect(stdout).toMatch(/^Fault in .claude-plugin.marketplace.json\n {2}It is not JSON.*\n\n1 fault, 0 ok/)
  expect(exitCode).toBe(1)
})
