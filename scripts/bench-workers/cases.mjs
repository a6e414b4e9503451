// Each host with the arguments of one short task, and the least that a direct launch needs to reach a mock offline.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineHost } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { homeEnv } from '../../src/hosts/opencode/home.ts'
import { v1 } from '../../src/hosts/opencode/v1/index.ts'
import { v2 } from '../../src/hosts/opencode/v2/index.ts'

const NOTHING = '/usr/bin/true'

function folderWith(dir, file, content) {
  mkdirSync(dir)
  writeFileSync(join(dir, file), content)
  return dir
}

const opencodeCase = (dialect, ...flags) => ({
  host: opencode({ version: dialect.version }),
  args: ['run', ...flags, 'task'],
  direct: ({ bin, url, home }) => ({
    command: [bin],
    env: {
      ...homeEnv({ dir: join(home, 'direct') }),
      OPENCODE_CONFIG_CONTENT: JSON.stringify(dialect.config(`${url}/v1`)),
    },
  }),
})

export const CASES = {
  // A program that does nothing, which leaves the cost of the shim alone.
  shim: {
    host: defineHost({
      name: 'true',
      launch() {},
      worker: { command: 'nothing', prepare: async ({ args }) => ({ command: NOTHING, args }) },
    }),
    bin: NOTHING,
    args: [],
    direct: ({ bin }) => ({ command: [bin] }),
  },
  'claude-code': {
    host: claudeCode(),
    args: ['-p', '--model', 'claude-sonnet-4-5', 'task'],
    direct: ({ bin, url, home }) => ({
      command: [bin],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: 'dummy',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_TMPDIR: join(home, 'tmp'),
        XDG_RUNTIME_DIR: join(home, 'tmp'),
      },
    }),
  },
  codex: {
    host: codex(),
    args: ['exec', '--skip-git-repo-check', 'task'],
    direct({ bin, url, home }) {
      const config = `model = "mock"
model_provider = "mock"
model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses" }
analytics.enabled = false
features.plugins = false`
      return { command: [bin], env: { CODEX_HOME: folderWith(join(home, 'direct'), 'config.toml', config) } }
    },
  },
  pi: {
    host: pi(),
    args: ['-p', '--model', 'troupe/mock', 'task'],
    direct({ bin, url, home }) {
      const troupe = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'mock' }] }
      const dir = folderWith(join(home, 'direct'), 'models.json', JSON.stringify({ providers: { troupe } }))
      return { command: [process.execPath, bin], env: { PI_CODING_AGENT_DIR: dir, PI_OFFLINE: '1' } }
    },
  },
  'opencode-v1': opencodeCase(v1),
  'opencode-v2': opencodeCase(v2, '--standalone'),
}
