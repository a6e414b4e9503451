import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startCli } from '../../test/support/cli.ts'
import { scratchDir } from '../../test/support/scratch.ts'

test.for([
  ['', /^Usage: troupe/],
  ['instal', /unknown command 'instal'\n\(Did you mean install\?\)/],
  ['install', /missing required argument 'hosts'.*hosts +dsh/s],
  ['install --force dsh', /unknown option '--force'/],
  ['install dsh ../nope', /^There is no host '..\/nope'. The hosts are: dsh.*\.$/],
  ['doctor nope', /^There is no host 'nope'. The hosts are: dsh.*\.$/],
])('`troupe %s` says what is wrong and does nothing', async ([line, message]) => {
  const dir = scratchDir()

  const result = await startCli(dir, line.split(' ').filter(Boolean), { PATH: dir })

  expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringMatching(message) })
  expect(readdirSync(dir)).toEqual([])
})

test.for(['20.20.2', '22.18.0', '23.11.0'])('Node %s is refused in plain words', async (version) => {
  const pose = `Object.defineProperty(process.versions, 'node', { value: '${version}' })`
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(pose)}`

  const { exitCode, stderr } = await startCli(scratchDir(), ['doctor'], { NODE_OPTIONS })

  expect(stderr).toMatch(new RegExp(`^agent-troupe needs Node 22.19.*This is Node ${version}`))
  expect(exitCode).toBe(1)
})
