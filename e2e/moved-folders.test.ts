// A user can move a host's log or config. The adapter follows, or says why it cannot.
import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { dsh } from 'agent-troupe/dsh'
import { startMockLlm, text } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { expect, test } from 'agent-troupe/vitest'
import { isQuick, isSelected } from './hosts/selection.ts'

const withEnv = (host, variable) => [variable, (dir) => ({ host, env: { [variable]: dir } })] as const
const logRow = (root) => ({ id: 'session-persistence-jsonl', config: { root, compression: 'none' } })
const said = async (agent) =>
  (await agent.sessionLog()).filter(({ type }) => type === 'message.assistant').map((event) => event.text)
const [v1, v2] = [opencode({ version: 1 }), opencode({ version: 2 })]

const FOLLOWED = [
  withEnv(claudeCode(), 'CLAUDE_CONFIG_DIR'),
  ['HOME', (dir) => ({ host: claudeCode({ env: { CLAUDE_CONFIG_DIR: undefined, HOME: dir } }) })],
  withEnv(pi(), 'PI_CODING_AGENT_SESSION_DIR'),
  withEnv(pi(), 'PI_CODING_AGENT_DIR'),
  ['--session-dir', (dir) => ({ host: pi({ args: ['--session-dir', dir] }) })],
  withEnv(v1, 'XDG_DATA_HOME'),
  ['OPENCODE_DB', (dir) => ({ host: v2, env: { OPENCODE_DB: join(dir, 'mine.db') } })],
  ['an overlay row', (dir) => ({ host: dsh({ profile: 'minimal', overlay: [logRow(dir)] }) })],
] as const

for (const [how, options] of FOLLOWED) {
  const { name } = options('dir').host
  test.runIf(!isQuick && isSelected(name))(`${name} follows ${how}, across a restart`, async ({ troupe }) => {
    const dir = join(troupe.home, 'moved')
    mkdirSync(dir)
    const { agent } = await troupe.spawn({ agent: { ...options(dir), script: [text('one'), text('two')] } })

    await agent.prompt('First')
    await agent.restart()
    await agent.prompt('Second')

    expect(await said(agent)).toEqual(['one', 'two'])
    expect(readdirSync(dir)).not.toEqual([])
  })
}

const REFUSED = [
  withEnv(dsh(), 'DSH_HOME'),
  withEnv(codex(), 'CODEX_HOME'),
  withEnv(v1, 'XDG_CONFIG_HOME'),
  withEnv(v2, 'XDG_CONFIG_HOME'),
  withEnv(v2, 'OPENCODE_CONFIG_DIR'),
]

for (const [variable, options] of REFUSED) {
  const { name } = options('dir').host
  test.runIf(isSelected(name))(`${name} refuses ${variable}`, async ({ troupe }) => {
    await expect(troupe.spawn({ agent: options(join(troupe.home, 'moved')) })).rejects.toThrow(
      new RegExp(`^agent \\(${name}\\) did not start\\n${variable} .* through \`env\``),
    )
  })
}

test.runIf(isSelected('codex'))('codex follows a CODEX_HOME that has a config of its own', async ({ troupe }) => {
  await using llm = await startMockLlm({ script: [text('one')] })
  const config = `model = "mock"
model_provider = "own"
model_providers.own = { name = "own", base_url = "${llm.url}/v1", wire_api = "responses" }
analytics.enabled = false
features.plugins = false`
  const host = codex({ env: { CODEX_HOME: join(troupe.home, 'work', 'agent', 'own') } })
  const { agent } = await troupe.spawn({ agent: { host, files: { 'own/config.toml': config } } })

  await agent.prompt('First')

  expect(await said(agent)).toEqual(['one'])
})

test.runIf(isSelected('opencode-v2'))('a log that is turned off is an error, and not empty', async ({ troupe }) => {
  const { agent } = await troupe.spawn({ agent: { host: v2, env: { OPENCODE_DB: ':memory:' }, script: [text('one')] } })
  await agent.prompt('First')

  await expect(agent.sessionLog()).rejects.toThrow(
    'agent has completed a turn, but its session log is missing or empty',
  )
})
