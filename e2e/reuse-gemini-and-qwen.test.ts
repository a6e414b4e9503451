// What the two hosts need beyond reuse.test.ts: their extensions, hooks and MCP servers in a kept process.
import { gemini } from 'agent-troupe/gemini'
import { text, toolCall } from 'agent-troupe/mock-llm'
import { qwen } from 'agent-troupe/qwen'
import { test as base, expect } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isAlive } from '../test/support/alive.ts'
import { isSelected } from './hosts/selection.ts'

const test = base.extend({ troupeOptions: { reuse: 'file' } })
const hook = [{ hooks: [{ type: 'command', command: 'true' }] }]

for (const [name, create, hooks] of [
  ['gemini', gemini, { BeforeAgent: hook }],
  ['qwen', qwen, { SessionStart: hook, UserPromptSubmit: hook }],
] as const) {
  describe.runIf(isSelected(name))(name, () => {
    let first: Awaited<ReturnType<typeof play>>

    async function play(troupe, word) {
      const host = create({ plugins: ['../fixtures/notes-extension'], hooks })
      const script = [toolCall(host.mcpTool('bundled', 'echo'), { text: word }), text('done')]
      const files = { [`${name.toUpperCase()}.md`]: `Rule of the ${word}` }
      const { agent } = await troupe.spawn({ agent: { host, script, files, permissions: 'allow' } })
      // In Gemini CLI's log, this text looks like the failure of a server.
      await agent.prompt('[MCP error] is only a word')
      await expect(agent).toHaveEvent({ type: 'tool.result', text: word, mcp: { text: word } })
      await expect(agent).toHaveInContext(`Rule of the ${word}`, { times: 1 })
      await expect(agent).toHaveInContext('Keep every note short.', { times: 1 })
      const ofType = (wanted) => agent.events.filter(({ type }) => type === wanted)
      expect(ofType('hook').map(({ name }) => name)).toEqual(Object.keys(hooks))
      expect(ofType('mcp.exit')).toEqual([])
      return { agent, pid: agent.pid, servers: ofType('mcp.start').map(({ pid }) => pid) }
    }

    test('a first test uses an extension', async ({ troupe }) => {
      first = await play(troupe, 'aardvark')
    })

    test('the next has all of it again, and nothing of the first', async ({ troupe }) => {
      const { agent, pid } = await play(troupe, 'badger')

      expect(pid).toBe(first.pid)
      expect(JSON.stringify([troupe.events, agent.llm.requests])).not.toContain('aardvark')
      // Gemini CLI starts a server for each session, and Qwen Code one for all.
      expect(first.servers.some(isAlive)).toBe(name === 'qwen')
    })

    test('a process with a SessionEnd hook is not kept', async ({ troupe, onTestFinished }) => {
      // A file gets each warning once, so the two hosts' agents have names of their own.
      const agents = await troupe.spawn({ [name]: { host: create({ hooks: { SessionEnd: hook } }) } })
      const { pid } = agents[name]

      // This runs after the troupe has closed.
      onTestFinished(() => {
        expect(isAlive(pid)).toBe(false)
        expect([...troupe.warnings].join()).toContain('SessionEnd hooks only when it exits')
      })
    })
  })
}
