// What an MCP server can do wrong is an error event on every host, however the server gets there and whoever starts the host.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { command } from 'agent-troupe'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { startHttpServers } from '../fixtures/mcp/features-http.mjs'
import { isQuick } from './hosts/selection.ts'
import { mcpHosts } from './mcp/hosts.ts'

const server = fileURLToPath(new URL('../fixtures/mcp/server.mjs', import.meta.url))
const entry = (...args) => ({ command: 'node', args: [server, ...args] })
const options = { permissions: 'allow', allowInvalidTools: true, allowErrors: { source: 'mcp' } }

const AS_WORKER = {
  'claude-code': 'claude --allowedTools=mcp__notes,mcp__plugin_pack_notes -p go',
  codex: 'codex exec --skip-git-repo-check --dangerously-bypass-approvals-and-sandbox --ephemeral go',
  gemini: 'gemini --yolo -p go',
  qwen: 'qwen --yolo go',
  pi: 'pi -p go',
  'opencode-v1': 'opencode run go',
}

/** The host's options for a plugin with these servers. */
function withPlugin(name, home, mcpServers) {
  const manifest = { name: 'pack', version: '1.0.0' }
  const entries = Object.entries(mcpServers)
  const local = entries.map(([name, { command, args, url, headers }]) => [
    name,
    url ? { type: 'remote', url, headers } : { type: 'local', command: [command, ...args] },
  ])
  const ofExtension = Object.fromEntries(
    entries.map(([name, { type, url, ...rest }]) => [name, { ...rest, httpUrl: url }]),
  )
  const each = (list, statement) => `for (const [name, server] of ${JSON.stringify(list)}) ${statement}`
  const files = {
    '.mcp.json': { mcpServers },
    '.claude-plugin/plugin.json': manifest,
    '.codex-plugin/plugin.json': { ...manifest, mcpServers: './.mcp.json' },
    'gemini-extension.json': { ...manifest, mcpServers: ofExtension },
    'qwen-extension.json': { ...manifest, mcpServers: ofExtension },
    'pi.mjs': `export default (pi) => { ${each(entries, "pi.registerMcpServer(name, { ...server, exposure: 'direct' })")} }`,
    'opencode-v1.mjs': `export default async () => ({ config(all) { ${each(local, '(all.mcp ??= {})[name] = server')} } })`,
    'opencode-v2.mjs': `const add = (all) => { ${each(local, 'all.set(name, { ...server, codemode: false })')} }
      export default { id: 'pack', async setup(ctx) { await ctx.mcp.transform(add) } }`,
  }
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, 'pack', file)), { recursive: true })
    writeFileSync(join(home, 'pack', file), typeof content === 'string' ? content : JSON.stringify(content))
  }
  const toRow = ([id, { type, ...server }]) => ({
    id,
    name: '@deepseek-ai/dsh-mcp-client',
    config: { serverName: id, transport: server.url ? 'streamable-http' : 'stdio', ...server },
  })
  if (name === 'dsh') return { overlay: [{ insert: entries.map(toRow) }] }
  return { plugins: [join(home, 'pack', files[`${name}.mjs`] ? `${name}.mjs` : '')] }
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
  const scriptFor = (host, lastStep = text('done')) => [
    ...['print', 'garble', 'quit'].map((tool) => toolCall(host.mcpTool('notes', tool))),
    lastStep,
  ]

  describe.skipIf(isQuick)(name, { timeout: 120_000 }, () => {
    test.override({ troupeOptions: { timeout: 30_000 } })

    test("a plugin's servers", async ({ troupe, onTestFinished }) => {
      const { https, close } = await startHttpServers()
      onTestFinished(close)
      const site = name === 'codex' ? { url: https.url, http_headers: https.headers } : https
      const host = create(withPlugin(name, troupe.home, { ...servers, site }))
      const { agent } = await troupe.spawn({ agent: { host, script: [text('hi'), ...scriptFor(host)], ...options } })
      // Some hosts connect to these after `spawn`, and opencode v1 only at the first prompt.
      await agent.prompt('Hello')
      for (const server of Object.keys(servers)) {
        const count = () => agent.callTool(host.mcpTool(server, 'count'), { words: [] })
        await expect.poll(count, { timeout: 30_000 }).toMatchObject({ mcp: { text: '0 words' } })
      }
      const echo = () => agent.callTool(host.mcpTool('site', 'echo'), {})
      await expect.poll(echo, { timeout: 30_000 }).toMatchObject({ mcp: { text: 'echoed' } })
      await agent.waitFor({ type: 'mcp.message', server: 'site', method: 'tools/call' })
      await troupe.helper('picky').kill()

      await agent.prompt('Go')

      await expectErrors(agent)
      await agent.stop()
      await expect(agent).toHaveEventCount({ type: 'error' }, 3)
    })

    test.runIf(AS_WORKER[name])("a worker's servers", async ({ troupe }) => {
      const host = create(name === 'codex' ? { mcpServers: servers } : withPlugin(name, troupe.home, servers))
      const { permissions: _, ...allowed } = options
      const done = gate(text('done'))
      const { boss, worker } = await troupe.spawn({
        boss: { host: command({ command: 'sh' }) },
        worker: { host, spawnedBy: 'boss', script: scriptFor(host, done), ...allowed },
      })

      await boss.write(`${AS_WORKER[name]} </dev/null`)

      await worker.waitFor({ type: 'mcp.start' })
      // A worker ends its servers after its last answer, and an exit that comes then is no error.
      await worker.waitFor({ type: 'mcp.exit', server: 'notes', expected: false })
      done.release()
      await expectErrors(worker)
      await worker.waitFor({ type: 'process.exit' })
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
