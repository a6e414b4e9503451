import { execFileSync } from 'node:child_process'
import { afterEach, expect, test, vi } from 'vitest'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { buildEnv } from '../../../sandbox/env.ts'
import { installerEnv } from './env.ts'

const PROXY = 'http://127.0.0.1:1'

afterEach(() => vi.unstubAllEnvs())

function git(env, ...args) {
  const cwd = scratchDir()
  return execFileSync('git', args, { cwd, env: buildEnv(cwd, 'agent', env), encoding: 'utf8' }).trim()
}

// --get-url prints where git would go, and connects to nothing.
test.for(['git@github.com:owner/plugin.git', 'ssh://git@github.com/owner/plugin.git'])(
  'sshToHttps rewrites %s',
  (url) => {
    const target = (options) => git(installerEnv(options, PROXY), 'ls-remote', '--get-url', url)

    expect([target({ sshToHttps: true }), target({})]).toEqual(['https://github.com/owner/plugin.git', url])
  },
)

test("the git config in the host's own env stays", () => {
  const own = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'user.name', GIT_CONFIG_VALUE_0: 'mine' }

  expect(git(installerEnv({ sshToHttps: true }, PROXY, own), 'config', 'user.name')).toBe('mine')
})

test("only an online install gets this machine's proxy, and none gets a token", () => {
  vi.stubEnv('HTTPS_PROXY', 'http://127.0.0.1:2')
  vi.stubEnv('NPM_TOKEN', 'secret')
  const [offline, online] = [installerEnv({}, PROXY), installerEnv({ online: true }, PROXY)]

  expect([offline.HTTPS_PROXY, online.HTTPS_PROXY]).toEqual([PROXY, 'http://127.0.0.1:2'])
  expect(Object.values(online)).not.toContain('secret')
})
