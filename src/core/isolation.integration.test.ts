import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchDir } from '../../test/support/scratch.ts'
import { host, toy } from '../../test/support/toy/toy.ts'
import { createTroupe } from '../features/open-troupe.ts'

const envOf = async (agent) => JSON.parse((await agent.callTool('env', {})).text)

function stubEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

test("passEnv hands on what it names, over the host's env and under the agent's", async () => {
  stubEnv({ ONE: 'mine', TWO: 'mine', THREE: 'mine', UNSET: undefined })
  await using troupe = await createTroupe()
  const { a, b } = await troupe.spawn({
    a: { host: toy({ env: { ONE: 'host', UNSET: 'host' } }), passEnv: ['ONE', 'TWO', 'UNSET'], env: { TWO: 'agent' } },
    b: { host },
  })

  expect(await envOf(a)).toMatchObject({ ONE: 'mine', TWO: 'agent', UNSET: 'host' })
  expect(await envOf(a)).not.toHaveProperty('THREE')
  expect(await envOf(b)).not.toHaveProperty('ONE')
})

test.for(['ONE', ['A=b'], ['AWS_*'], [1]].map((passEnv) => ({ passEnv })))(
  'passEnv: $passEnv is refused',
  async (bad) => {
    await using troupe = await createTroupe()
    await expect(troupe.spawn({ a: { host, ...bad } })).rejects.toThrow("'passEnv' must be an array of exact names")
  },
)

test('each agent has its own proxy, and one spelling of a proxy variable sets both', async () => {
  await using troupe = await createTroupe()
  const agents = await troupe.spawn({ a: { host }, b: { host, env: { NO_PROXY: '127.0.0.1', all_proxy: undefined } } })
  const [a, b] = [await envOf(agents.a), await envOf(agents.b)]

  expect([a.http_proxy, a.HTTPS_PROXY, a.https_proxy, a.ALL_PROXY, a.all_proxy]).toEqual(Array(5).fill(a.HTTP_PROXY))
  expect(b.HTTP_PROXY).not.toBe(a.HTTP_PROXY)
  expect([b.no_proxy, b.ALL_PROXY]).toEqual(['127.0.0.1', undefined])
})

test.skipIf(process.platform === 'win32')('the home is private, whatever the umask', async () => {
  const umask = process.umask(0)
  onTestFinished(() => void process.umask(umask))
  await using troupe = await createTroupe()
  expect(statSync(troupe.home).mode & 0o777).toBe(0o700)
})

test.skipIf(spawnSync('git', ['--version']).error)('git finds no repository around the home', async () => {
  const outer = scratchDir()
  expect(spawnSync('git', ['init'], { cwd: outer, env: { PATH: process.env.PATH } }).status).toBe(0)
  stubEnv({ TMPDIR: outer })
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host, passEnv: ['PATH'] } })
  const git = async (...args) => {
    const code = `const { stdout, stderr } = child_process.spawnSync('git', ${JSON.stringify(args)}); console.log(stdout + stderr)`
    return (await a.callTool('run', { args: ['-e', code] })).text
  }

  expect(await git('rev-parse', '--show-toplevel')).toContain('not a git repository')
  await git('init')
  expect(await git('rev-parse', '--show-toplevel')).toBe(a.cwd)
})

test('in a project, the working directory is a real repository, unless the test made one around it', async () => {
  const outer = scratchDir()
  mkdirSync(join(outer, '.git'))
  stubEnv({ TMPDIR: outer, TROUPE_FALLBACK_TMPDIR: outer })
  await using troupe = await createTroupe()
  const { a, b } = await troupe.spawn({ a: { host }, b: { host, cwd: 'repo/pkg', files: { '../.git/HEAD': '' } } })

  expect([troupe.home, a.cwd, b.cwd].map((dir) => existsSync(join(dir, '.git')))).toEqual([true, true, false])
  for (const cwd of [troupe.home, a.cwd]) {
    const { error, stdout } = spawnSync('git', ['rev-parse', '--show-toplevel'], {
      cwd,
      env: { PATH: process.env.PATH },
    })
    if (!error) expect(String(stdout).trim()).toBe(cwd)
  }
})

test('elsewhere, no folder has a .git that the test did not make', async () => {
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host } })

  expect([troupe.home, a.cwd].filter((dir) => existsSync(join(dir, '.git')))).toEqual([])
})
