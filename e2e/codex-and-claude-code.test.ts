// Codex and Claude Code take MCP servers, hooks and plugins in the same shapes, so one fixture serves both.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gate, httpError, stall, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

const plugin = fileURLToPath(new URL('../fixtures/notes-plugin/', import.meta.url))
const extensions = {
  plugins: [plugin],
  mcpServers: { 'my-notes': { command: 'node', args: [`${plugin}server.mjs`], env: { PREFIX: '"own" $HOME ' } } },
  hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `node "${plugin}hook.mjs" own` }] }] },
}

const hosts = {
  codex: {
    create: codex,
    manifest: '.codex-plugin/plugin.json',
    own: 'mcp__my_notes__echo',
    bundled: 'mcp__bundled__echo',
    shell: (cmd) => toolCall('exec_command', { cmd, sandbox_permissions: 'require_escalated', justification: 'test' }),
    hookEvent: 'hook/completed',
    request: ['config/read', { config: { model_provider: 'troupe' } }],
  },
  'claude-code': {
    create: claudeCode,
    manifest: '.claude-plugin/plugin.json',
    own: 'mcp__my-notes__echo',
    bundled: 'mcp__plugin_notes_bundled__echo',
    shell: (command) => toolCall('Bash', { command }),
    hookEvent: 'hook_response',
    request: ['mcp_status', { mcpServers: [] }],
  },
}

for (const [name, { create, manifest, own, bundled, shell, hookEvent, request }] of Object.entries(hosts)) {
  describe.runIf(isSelected(name))(name, () => {
    test('an MCP server, a hook and a plugin all run, also after a restart', async ({ troupe }) => {
      const script = [toolCall(own, { text: 'one' }), toolCall(bundled, { text: 'two' }), toolCall(own), text('done')]
      const { agent } = await troupe.spawn({ agent: { host: create(extensions), script, permissions: 'allow' } })
      expect(await agent.callTool(bundled, { text: 'direct' })).toMatchObject({ text: 'direct', isError: false })
      expect(await agent.callTool(own)).toMatchObject({ text: 'text is missing', isError: true })
      await expect(agent.callTool('shell')).rejects.toThrow('only calls MCP tools directly')

      const turn = await agent.prompt('Take notes')

      await expect(turn.events).toHaveEventsInOrder([
        { type: 'native', name: hookEvent },
        { type: 'tool.result', name: own, text: '"own" $HOME one', isError: false },
        { type: 'tool.result', name: bundled, text: 'two', isError: false },
        { type: 'tool.result', name: own, text: /text is missing/, isError: true },
      ])
      const heard = () => JSON.stringify(agent.llm.requests.at(-1).messages)
      expect(heard()).toContain('own hook saw: Take notes')
      expect(heard()).toContain('plugin hook saw: Take notes')
      expect(agent.llm.requests[0]).toMatchObject({ text: 'Take notes', session: agent.session })

      await agent.restart()
      agent.llm.add(text('again'))
      await agent.prompt('More notes')
      expect(heard()).toContain('plugin hook saw: More notes')
    })

    test('a shell command that is denied and allowed, a prompt into a running turn, a 500 and an interrupt', async ({
      troupe,
    }) => {
      const busy = gate()
      const answers = ['deny', 'allow']
      const script = [busy, shell('echo no >> note'), shell('echo yes >> note'), text('done'), httpError(500)]
      const { agent } = await troupe.spawn({
        agent: { host: create(), script, permissions: () => answers.shift(), allowUnusedSteps: true },
      })
      const { session } = agent
      await agent.restart()
      expect(agent.session).toBe(session)
      expect(await agent.api.request(request[0])).toMatchObject(request[1])

      const first = agent.prompt('Write a note')
      await busy.arrived
      await expect(agent).toHaveEvent({ type: 'message.user', source: 'user', text: 'Write a note' })
      const second = agent.prompt('A short one')
      // The host answers in order, so it has the prompt by now.
      await agent.api.request(request[0])
      busy.release()

      expect([(await first).text, (await second).text]).toEqual(['done', 'done'])
      expect(readFileSync(join(agent.cwd, 'note'), 'utf8')).toBe('yes\n')
      const gist = (events) =>
        events
          .filter(({ type }) => /^(message|tool)\./.test(type))
          .map(({ type, text, isError, source }) => [type, text, isError, source])
      expect(gist(await agent.sessionLog())).toEqual(gist(agent.events))
      expect(agent.events.filter(({ type }) => type === 'tool.result')).toMatchObject([
        { isError: true },
        { isError: false },
      ])
      await expect(agent.prompt('Fail')).rejects.toThrow('The turn failed')

      // An interrupt that overtakes the start of its turn is not lost.
      agent.llm.add(stall())
      const hasty = agent.prompt('Never mind')
      await agent.interrupt()
      expect((await hasty).status).toBe('interrupted')
    })

    test('what cannot be loaded fails the spawn', async ({ troupe }) => {
      const broken = join(troupe.home, 'broken')
      const files = { [manifest]: '{ "name": "broken" }', 'hooks/hooks.json': '{ "hooks": ' }
      for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(join(broken, file)), { recursive: true })
        writeFileSync(join(broken, file), content)
      }
      const spawn = (agent, options) => troupe.spawn({ [agent]: { host: create(options), script: [] } })

      await expect(spawn('a', { plugins: [join(plugin, 'hooks')] })).rejects.toThrow(`a folder that has ${manifest}`)
      await expect(spawn('b', { plugins: [broken] })).rejects.toThrow(/could not load.*broken/s)
      await expect(spawn('c', { mcpServers: { gone: { command: 'no-such-server' } } })).rejects.toThrow(
        /MCP server.*gone/s,
      )
    })
  })
}
