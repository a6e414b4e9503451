import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { text as say, toolCall } from '../../mock-llm/index.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { host } from '../../test/support/toy/toy.ts'
import { acp } from '../hosts/acp/index.ts'
import { claudeCode } from '../hosts/claude-code/index.ts'
import { command } from '../hosts/command/index.ts'
import { dsh } from '../hosts/dsh/index.ts'
import { pi } from '../hosts/pi/index.ts'
import { findSecrets } from '../sandbox/secrets.ts'
import { createTroupe } from './open-troupe.ts'

const secret = (name) => `q0123456789${name}`

test.for([
  ['command()', (value) => command({ command: 'node', env: { API_TOKEN: value } })],
  ['acp()', (value) => acp({ command: 'node', args: ['--token', value] })],
  ["a plugin's config", (value) => dsh({ plugins: [{ path: 'p.js', config: { apiToken: value } }] })],
  ['a name in camel case', (value) => dsh({ plugins: [{ path: 'p.js', config: { openaiKey: value } }] })],
  ['an MCP server', (value) => pi({ mcpServers: { notes: { command: 'node', env: { API_TOKEN: value } } } })],
  ["a host's env", (value) => claudeCode({ env: { API_TOKEN: value } })],
])('the troupe can see a secret in %s', ([, create]) => {
  expect(findSecrets(create(secret('x')).options)).toContain(secret('x'))
})

test('no secret that a test gives reaches its trace, its errors or its debug output', async () => {
  const dir = scratchDir()
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  onTestFinished(() => {
    stderr.mockRestore()
    vi.unstubAllEnvs()
  })
  vi.stubEnv('TROUPE_TRACE', 'on').stubEnv('TROUPE_TRACE_DIR', dir).stubEnv('TROUPE_DEBUG', '1')
  const troupe = await createTroupe()
  vi.stubEnv('ODD_NAME', secret('passed')).stubEnv('DEBUG', 'my-plugin:*')
  const { a } = await troupe.spawn({
    a: {
      host: { ...host, options: { config: { password: secret('option') } } },
      env: { API_TOKEN: secret('env'), SHOP: secret('aB3xK9mQ7zR2vN5cT8wLp4Jd') },
      script: [toolCall('echo', { text: 'log in', password: secret('script') }), say('done')],
      passEnv: ['ODD_NAME', 'DEBUG'],
      files: { '.env': `DB_PASS=${secret('file')}` },
    },
  })
  await a.callTool('echo', { text: 'log in', token: secret('call') })
  await a.prompt('Log in')
  await troupe.run(process.execPath, ['-e', '', '--', '--token', secret('run')])
  const text = `${['option', 'env', 'passed', 'file', 'call', 'script', 'aB3xK9mQ7zR2vN5cT8wLp4Jd'].map(secret).join(' ')} my-plugin:*`

  await a.callTool('print', { text: `${text}\n` })
  await a.waitFor({ type: 'output', text: /my-plugin/ })
  const ofWait = await a.waitFor({ type: 'output', text: 'never' }, { timeout: 1 }).catch((error) => error)
  await a.prompt(text).catch(() => {})
  void a.waitFor({ type: 'output', text: `${text}!` })
  const ofClose = await troupe.close().catch((error) => error)

  const trace = readFileSync(join(dir, readdirSync(dir)[0], 'trace.jsonl'), 'utf8')
  for (const output of [trace, inspect(ofWait), inspect(ofClose), stderr.mock.calls.join()]) {
    expect(output).toContain('***')
    expect(output).not.toContain('q0123456789')
  }
  expect(trace).toContain('*** *** *** *** *** *** *** my-plugin:*')
})
