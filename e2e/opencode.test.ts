import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { httpError, reply, text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { V1_HOOKS, V2_HOOKS } from '../fixtures/opencode-plugins/hooks.js'
import { isSelected } from './hosts/selection.ts'

const fixture = (name) => `../fixtures/opencode-plugins/${name}`
const tools = { path: fixture('tools.js'), config: { prefix: '> ' } }
const greet = { greet: { template: 'Greet $ARGUMENTS' } }
const said = (events) =>
  events.filter(({ type }) => /^(message|tool)\./.test(type)).map(({ type, text }) => [type, text])

const VERSIONS = [
  {
    version: 1,
    shell: 'bash',
    hooks: V1_HOOKS,
    hookArgs: [{ tool: 'bash' }, { args: { command: 'echo original' } }],
    config: { command: greet, agent: { title: { disable: false } } },
    delegate: toolCall('task', { description: 'Help', prompt: 'Help me', subagent_type: 'general' }),
    store: ({ api, session }, text) =>
      api.request('POST', `/session/${session}/message`, { noReply: true, parts: [{ type: 'text', text }] }),
    textOf: ({ parts }) => parts[0]?.text,
    async promptIn({ api }, directory, text) {
      const where = `?directory=${encodeURIComponent(directory)}`
      const { id } = await api.request('POST', `/session${where}`, { title: 'Elsewhere' })
      await api.request('POST', `/session/${id}/prompt_async${where}`, { parts: [{ type: 'text', text }] })
      return id
    },
    async fireTheRest({ api, session, llm }) {
      llm.add(text('going on'))
      await api.request('POST', `/session/${session}/summarize`, { providerID: 'mock', modelID: 'm', auto: true })
      await api.request('POST', '/instance/dispose')
    },
  },
  {
    version: 2,
    shell: 'shell',
    hooks: V2_HOOKS,
    hookArgs: [{ tool: 'shell', input: { command: 'echo original' } }],
    config: { commands: greet, agents: { title: { disabled: false } } },
    delegate: toolCall('subagent', { description: 'Help', prompt: 'Help me', agent: 'general' }),
    store: ({ api, session }, text) =>
      api.request('POST', `/api/session/${session}/synthetic`, { text, resume: false }),
    textOf: ({ text }) => text,
    async promptIn({ api }, directory, text) {
      const { data } = await api.request('POST', '/api/session', { title: 'Elsewhere', location: { directory } })
      await api.request('POST', `/api/session/${data.id}/prompt`, { text })
      return data.id
    },
    async fireTheRest(agent) {
      agent.llm.add(text('generated'), httpError(500, { message: 'not retried' }))
      await agent.api.request('POST', `/api/session/${agent.session}/generate`, { prompt: 'Generate' })
      await expect(agent.prompt('Fail')).rejects.toThrow('not retried')
      await agent.api.request('POST', `/api/session/${agent.session}/compact`, {})
    },
  },
]

for (const { version, shell, hooks, hookArgs, config, delegate, store, textOf, promptIn, fireTheRest } of VERSIONS) {
  describe.runIf(isSelected(`opencode-v${version}`))(`opencode v${version}`, () => {
    test('a plugin in a git project: its tools, its messages, a child session and a worktree', async ({ troupe }) => {
      const { agent } = await troupe.spawn({
        agent: {
          host: opencode({ version, plugins: [tools] }),
          scenario: fixture('scenario.ts'),
          files: {
            'notes.txt': 'committed',
            '../AGENTS.md': 'A parent instruction',
            '../.opencode/plugins/parent.js':
              "import fs from 'node:fs'; fs.writeFileSync(process.env.HOME + '/leaked', '')",
          },
          script: [text('awake'), reply(text('delegating'), delegate), text('helped'), text('done')],
        },
      })
      await agent.finished()
      expect(await agent.api.plugins()).toContainEqual(
        expect.objectContaining({ id: 'tools', state: { status: 'active' } }),
      )
      expect(await agent.callTool('echo', { text: '' })).toEqual({ text: 'nothing to echo', isError: true })
      expect(await agent.callTool('ecko')).toEqual({
        text: expect.stringMatching(/no tool 'ecko'.*echo/),
        isError: true,
      })

      await agent.callTool('nudge', { text: 'Wake up' })
      await expect(agent).toHaveEventsInOrder([
        { type: 'message.user', text: 'Wake up', source: 'nudger', details: { urgent: true } },
        { type: 'message.assistant', text: 'awake' },
        { type: 'turn.end' },
      ])

      await agent.prompt('Delegate')
      const [child] = await agent.api.children()
      await expect(agent).toHaveEvent({ type: 'message.assistant', session: child.id, text: 'helped' })
      await expect(agent).toHaveEvent({ type: 'native', name: 'session.created', session: child.id })

      const worktree = join(troupe.home, 'worktree')
      execFileSync('git', ['worktree', 'add', '--quiet', worktree], { cwd: agent.cwd, env: { PATH: process.env.PATH } })
      expect(existsSync(join(worktree, 'notes.txt'))).toBe(true)
      agent.llm.add(toolCall('echo', { text: 'from afar' }), text('echoed'))
      const session = await promptIn(agent, worktree, 'Echo')
      await expect(agent).toHaveEventsInOrder([
        { type: 'tool.result', session, text: '> from afar' },
        { type: 'turn.end', session },
      ])

      expect(JSON.stringify(agent.llm.requests)).not.toContain('A parent instruction')
      expect(existsSync(join(troupe.home, 'leaked'))).toBe(false)
      await agent.stop()
      for (const id of [agent.session, child.id, session]) {
        expect(said(await agent.sessionLog(id))).toEqual(said(agent.events.filter(({ session }) => session === id)))
      }
    })

    test("callTool() goes through the plugins' hooks as the model's call does", async ({ troupe }) => {
      const host = opencode({ version, plugins: [tools, fixture('guard.js')] })
      const { agent } = await troupe.spawn({
        agent: { host, script: [toolCall('echo', { text: 'hi' }), text('done')] },
      })

      await agent.prompt('Echo')
      const direct = await agent.callTool('echo', { text: 'hi' })

      expect(direct).toEqual({ text: expect.stringMatching(/^> HI\s*signed$/), isError: false })
      await expect(agent).toHaveEvent({ type: 'tool.result', text: direct.text })
      expect(await agent.callTool('echo', { text: 'secret' })).toEqual({ text: 'not that one', isError: true })
    })

    test('the API, and every hook with its arguments', async ({ troupe }) => {
      const { agent } = await troupe.spawn({
        agent: {
          host: opencode({ version, config, plugins: [fixture('hooks.js')] }),
          script: [toolCall(shell, { command: 'echo original', description: 'Echo' }), text('hello Ada'), text('ran')],
        },
      })
      const { api } = agent
      const { url, password } = await api.server()
      const headers = { authorization: `Basic ${btoa(`opencode:${password}`)}` }
      const sessions = `${url}${version === 2 ? '/api' : ''}/session`
      expect([(await fetch(sessions)).status, (await fetch(sessions, { headers })).status]).toEqual([401, 200])
      await expect(api.messages('ses_missing')).rejects.toThrow(/opencode answered GET .* with 404/)

      expect(await api.commands()).toContainEqual(expect.objectContaining({ name: 'greet' }))
      await api.command('greet', 'Ada')
      await expect(agent.events).toHaveEventsInOrder([
        { type: 'message.user', text: 'Greet Ada' },
        { type: 'tool.result', text: /rewritten/ },
        { type: 'message.assistant', text: 'hello Ada' },
      ])
      expect(await agent.waitFor({ type: 'hook', name: 'tool.execute.before' })).toMatchObject({
        plugin: 'hooks',
        session: agent.session,
        args: hookArgs,
      })

      const run = await api.run('--say "this" as it is')
      expect(run).toMatchObject({ text: 'ran', exitCode: 0 })
      await expect(agent).toHaveEvent({ type: 'message.user', session: run.session, text: '--say "this" as it is' })

      agent.llm.add(httpError(400, { message: 'refused' }))
      expect((await api.run('Fail', { session: run.session })).events).toContainEqual(
        expect.objectContaining({ type: 'error' }),
      )

      const notes = Array.from({ length: 205 }, (_, index) => `note ${index}`)
      for (const note of notes) await store(agent, note)
      if (version === 2) expect(await api.inbox()).toHaveLength(205)
      else await expect(api.inbox()).rejects.toThrow('opencode v1 has no inbox')
      agent.llm.add(text('noted'))
      await agent.prompt('Read the notes')
      expect((await api.messages()).map(textOf).filter((text) => text?.startsWith('note '))).toEqual(notes)

      await fireTheRest(agent)
      await expect(agent).toHaveEvent({ type: 'llm.request', side: 'compaction' })
      for (const name of hooks) await expect(agent).toHaveEvent({ type: 'hook', name })
    })

    test('a plugin that fails to load fails the spawn with its error', async ({ troupe }) => {
      const host = opencode({ version, plugins: [tools, fixture('broken.js')] })
      await expect(troupe.spawn({ agent: { host } })).rejects.toThrow(
        /broken\.js failed to load: .*the licence file is missing/s,
      )
    })
  })
}
