// `mcpServers` on every host that takes it. e2e/wild/ has the test with a real server and with HTTP.
import { once } from 'node:events'
import { createServer } from 'node:net'
import { command, createTroupe } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isQuick, isSelected } from './hosts/selection.ts'
import { mcpHosts } from './mcp/hosts.ts'

const server = new URL('../fixtures/mcp/server.mjs', import.meta.url)
const LONG = `a_long_name_${'x'.repeat(45)}`
// Each of these means something in some host's config.
// biome-ignore lint/suspicious/noTemplateCurlyInString: that is the point
const LITERAL = '!echo ${HOME} {env:HOME} ~/x'

// e2e/orchestrators-hosts.test.ts gives servers to the other workers.
const AS_WORKER = { pi: 'pi -p go', 'opencode-v1': 'opencode run go' }

for (const [name, create] of mcpHosts) {
  describe.skipIf(isQuick)(name, () => {
    test('tools have the names that mcpTool() gives, and a server can be frozen and killed', async ({ troupe }) => {
      const notes = { command: 'node', args: [server, LITERAL], env: { GREETING: LITERAL } }
      const host = create({ mcpServers: { 'my-notes': notes, mcp: { command: 'node', args: [server] } } })
      const tool = (name) => host.mcpTool('my-notes', name)
      const count = toolCall(tool('count'), { words: ['a', 'b'] })
      const others = ['refuse', 'notes.add-one', LONG, 'inspect'].map((name) => toolCall(tool(name)))
      const script = [count, ...others, text('done'), count, text('thawed')]
      const { agent } = await troupe.spawn({ agent: { host, script, permissions: 'allow', allowInvalidTools: true } })
      if (!host.unsupported?.callTool) {
        const counted = await agent.callTool(tool('count'), { words: ['a'] })
        expect(counted).toMatchObject({ isError: false, details: { count: 1 }, mcp: { text: '1 words' } })
        expect(await agent.callTool(tool('refuse'))).toMatchObject({ isError: true, mcp: { text: 'No such note' } })
        expect(await agent.callTool(tool('notes.add-one'))).toEqual({ text: 'added', isError: false })
      }

      const turn = await agent.prompt('Use the tools')

      const counted = { type: 'tool.result', name: tool('count'), details: { count: 2 }, mcp: { text: '2 words' } }
      const offered = agent.llm.requests[0].tools.map(({ name }) => name)
      expect(offered).toEqual(expect.arrayContaining([tool('notes.add-one'), tool(LONG)]))
      await expect(turn.events).toHaveEventsInOrder([
        counted,
        { type: 'tool.result', isError: true, mcp: { text: 'No such note', isError: true } },
        { type: 'tool.result', name: tool('notes.add-one'), mcp: { text: 'added' } },
        { type: 'tool.result', mcp: { text: [LITERAL, LITERAL, agent.cwd, true].join('\n') } },
      ])

      // The name 'mcp' is also in the command line of the other server.
      const servers = async () => (await troupe.strays()).flatMap(({ mcpServer }) => mcpServer ?? []).sort()
      expect(await servers()).toEqual(['mcp', 'my-notes'])
      await troupe.helper('mcp').kill()
      expect(await servers()).toContain('my-notes')

      await troupe.helper('my-notes').freeze()
      const waiting = agent.prompt('Count again')
      await expect
        .poll(() => agent.idle({ timeout: 50 }).catch(String), { timeout: 10_000 })
        .toContain('my-notes has not answered a call of count')
      await troupe.helper('my-notes').thaw()
      await expect((await waiting).events).toHaveEvent(counted)
    })

    test.runIf(AS_WORKER[name])('a worker gets its servers', async ({ troupe }) => {
      const host = create({ mcpServers: { notes: { command: 'node', args: [server] } } })
      const script = [toolCall(host.mcpTool('notes', 'count'), { words: [] }), text('done')]
      const { boss, worker } = await troupe.spawn({
        boss: { host: command({ command: 'sh' }) },
        worker: { host, spawnedBy: 'boss', script, allowInvalidTools: true },
      })

      await boss.write(`${AS_WORKER[name]} </dev/null`)

      const result = await worker.waitFor({ type: 'tool.result' }, { timeout: 30_000 })
      expect(result).toMatchObject({ mcp: { text: '0 words' } })
      await expect(worker).toHaveEvent({ type: 'turn.end', status: 'completed' })
    })

    test('a server that is dead or not there fails the spawn', async ({ troupe }) => {
      const closed = createServer().listen(0, '127.0.0.1')
      await once(closed, 'listening')
      const url = `http://127.0.0.1:${closed.address().port}/mcp`
      const spawn = (mcpServers) => troupe.spawn({ agent: { host: create({ mcpServers }) } })
      await expect(spawn({ notes: { command: 'node', args: [server, 'die'] } })).rejects.toThrow(
        /notes exited with code 1.*NOTES_DB is not set/s,
      )
      closed.close()
      await expect(spawn({ remote: { url } })).rejects.toThrow(`remote takes no connection at ${url}`)
    })
  })
}

for (const [name, create] of mcpHosts.slice(0, 1)) {
  test.skipIf(isQuick)(`after a restart, a server that crashes fails a strict test, on ${name}`, async () => {
    const troupe = await createTroupe({ strict: true })
    const host = create({ mcpServers: { notes: { command: 'node', args: [server] } } })
    const script = [toolCall(host.mcpTool('notes', 'crash')), text('done')]
    const { agent } = await troupe.spawn({
      agent: { host, script, permissions: 'allow', allowUnusedSteps: true, allowInvalidTools: true },
    })
    await agent.restart()
    await agent.prompt('Crash it').catch(() => {})
    await expect(troupe.close()).rejects.toThrow(/The MCP server notes exited with code 1.*The index is corrupt/s)
  })
}

test.runIf(isSelected('claude-code'))('spawn waits for a server that Claude Code boots without', async ({ troupe }) => {
  const slow = { command: 'sh', args: ['-c', 'sleep 1; exec node "$0"', server] }
  // By default it goes on after 5 s.
  const host = claudeCode({ mcpServers: { slow }, env: { MCP_CONNECT_TIMEOUT_MS: '1' } })
  const { agent } = await troupe.spawn({ agent: { host } })

  await expect([...agent.events]).toHaveEvent({ type: 'mcp.answer', server: 'slow', method: 'tools/list' })
})
