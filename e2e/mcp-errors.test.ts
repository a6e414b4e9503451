// What an MCP server can do wrong is an error event on every host, however the server gets there and whoever starts the host.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { command } from 'agent-troupe'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isQuick } from './hosts/selection.ts'
import { mcpHosts } from './mcp/hosts.ts'

const server = fileURLToPath(new URL('../fixtures/mcp/server.mjs', import.meta.url))
const entry = (...args) => ({ command: 'node', args: [server, ...args] })
const options = { permissions: 'allow', allowInvalidTools: true, allowErrors: { source: 'mcp' } }

const BUNDLING = ['codex']
const AS_WORKER = {
  'claude-code': 'claude --allowedTools=mcp__notes,mcp__plugin_pack_notes -p go',
  codex: 'codex exec --skip-git-repo-check --dangerously-bypass-approvals-and-sandbox --ephemeral go',
  gemini: 'gemini --yolo -p go',
  qwen: 'qwen --yolo go',
  pi: 'pi -p go',
  'opencode-v1': 'opencode run go',
}

/** A plugin for every host that takes a folder, with these servers. */
function writePlugin(home, mcpServers) {
  const manifest = { name: 'pack', version: '1.0.0' }
  const files = {
    '.mcp.json': { mcpServers },
    '.claude-plugin/plugin.json': manifest,
    '.codex-plugin/plugin.json': { ...manifest, mcpServers: './.mcp.json' },
    'gemini-extension.json': { ...manifest, mcpServers },
    'qwen-extension.json': { ...manifest, mcpServers },
  }
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, 'pack', name)), { recursive: true })
    writeFileSync(join(home, 'pack', name), JSON.stringify(content))
  }
  return join(home, 'pack')
}

async function expectErrors(agent) {
  const error = (text) => ({ type: 'error', source: 'mcp', text })
  await expect(agent).toHaveEventsInOrder([
    { type: 'mcp.start', server: 'notes' },
    error(/notes wrote text to stdout that is not JSON-RPC.*Saved a note/s),
    { type: 'mcp.stderr', server: 'notes', text: 'Nothing more to do' },
    { type: 'mcp.exit', server: 'notes', code: 0, expected: false },
    error(/notes exited with code 0.*Nothing more to do/s),
  ])
  await expect(agent).toHaveEvent(error(/notes answered a call of garble, but the host threw the answer away/))
  await expect(agent).toHaveEvent({ type: 'tool.result', mcp: { text: 'printed' } })
}

for (const [name, create] of mcpHosts) {
  // The second server exits on a probe, and the test kills it. Neither is an error.
  const servers = { notes: entry(), picky: entry('picky') }
  const scriptFor = (host) => [
    ...['print', 'garble', 'quit'].map((tool) => toolCall(host.mcpTool('notes', tool))),
    text('done'),
  ]

  describe.skipIf(isQuick)(name, { timeout: 120_000 }, () => {
    test.override({ troupeOptions: { timeout: 30_000 } })

    test(BUNDLING.includes(name) ? "a plugin's servers" : 'the servers of `mcpServers`', async ({ troupe }) => {
      const host = create(
        BUNDLING.includes(name) ? { plugins: [writePlugin(troupe.home, servers)] } : { mcpServers: servers },
      )
      const { agent } = await troupe.spawn({ agent: { host, script: scriptFor(host), ...options } })
      expect(await agent.callTool(host.mcpTool('picky', 'count'), { words: [] })).toMatchObject({
        mcp: { text: '0 words' },
      })
      await troupe.helper('picky').kill()

      await agent.prompt('Go')

      await expectErrors(agent)
      await agent.stop()
      await expect(agent).toHaveEventCount({ type: 'error' }, 3)
    })

    test.runIf(AS_WORKER[name])("a worker's servers", async ({ troupe }) => {
      const isBundled = BUNDLING.includes(name) && name !== 'codex'
      const host = create(isBundled ? { plugins: [writePlugin(troupe.home, servers)] } : { mcpServers: servers })
      const { permissions: _, ...allowed } = options
      const { boss, worker } = await troupe.spawn({
        boss: { host: command({ command: 'sh' }) },
        worker: { host, spawnedBy: 'boss', script: scriptFor(host), ...allowed },
      })

      await boss.write(`${AS_WORKER[name]} </dev/null`)

      await worker.waitFor({ type: 'process.exit' })
      await expectErrors(worker)
      await expect(worker).toHaveEventCount({ type: 'error' }, 3)
    })

    test.runIf(name === 'pi')('a message that the host drops for its size', async ({ troupe }) => {
      const host = create({ mcpServers: { notes: entry() } })
      const { agent } = await troupe.spawn({ agent: { host, ...options } })

      const calling = agent.callTool(host.mcpTool('notes', 'big'), { words: [String(17 * 2 ** 20)] }).catch(() => {})

      await agent.waitFor({
        type: 'error',
        text: /notes sent a message of 17.0 MiB, and this host drops any of more than 16 MiB/,
      })
      await Promise.all([agent.kill(), calling])
    })
  })
}
