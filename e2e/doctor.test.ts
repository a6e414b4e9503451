import { join } from 'node:path'
import { dsh } from 'agent-troupe/dsh'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { inject } from 'vitest'
import { startCli } from '../test/support/cli.ts'
import { scratchDir, writeExecutable } from '../test/support/scratch.ts'

test.for(inject('hosts'))('doctor boots the installed %s', async (name) => {
  const env = { TROUPE_CACHE_DIR: undefined, ...process.env, DSH_BIN: undefined }

  const { exitCode, stdout } = await startCli(scratchDir(), ['doctor', name], env)

  if (process.platform === 'linux') expect(stdout).toMatch(/Confinement: writes .* are stopped .* are stopped \(/)
  expect(stdout).toMatch(/found .*\(the cache\)\n +version .*\(the pinned one\)\n +boots +yes/)
  expect(exitCode).toBe(0)
})

test.for([[[]], [['dsh']]])('doctor %j fails when nothing is installed', async ([names]) => {
  const { exitCode, stdout } = await startCli(scratchDir(), ['doctor', ...names])

  expect(stdout).toMatch(/found +no: dsh is not installed. Run: npx troupe install dsh/)
  expect(exitCode).toBe(1)
})

test('doctor shows why a broken copy does not boot', async () => {
  const dir = scratchDir()
  const DSH_BIN = writeExecutable(join(dir, 'dsh.js'), "console.error('half a download'); process.exit(3)")

  const { exitCode, stdout } = await startCli(dir, ['doctor'], { DSH_BIN })

  expect(stdout).toMatch(/\(DSH_BIN\)\n +version +unknown \(tested with .*boots +no: .*code 3.*half a download/s)
  expect(exitCode).toBe(1)
})

test("dsh's bash tool works although the install ran no build script", async ({ troupe }) => {
  const script = [toolCall('bash', { command: 'echo $((6 * 7))', description: 'Multiply' }), text('done')]
  const { agent } = await troupe.spawn({ agent: { host: dsh(), script } })

  await agent.prompt('Multiply')

  await expect(agent).toHaveEvent({ type: 'tool.result', name: 'bash', isError: false, text: /^42/ })
})
