// Each host as a worker, with a shell for its parent.
import { command } from 'agent-troupe'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { gate, text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

const fixture = (path) => new URL(`../fixtures/${path}`, import.meta.url)
const mcpServers = { notes: { command: 'node', args: [fixture('notes-plugin/server.mjs')] } }
const plugins = [fixture('opencode-plugins/tools.js')]

const HOSTS = {
  'claude-code': {
    host: claudeCode({ mcpServers, allowedTools: ['mcp__notes__echo'] }),
    tool: 'mcp__notes__echo',
    start: 'claude auth status && claude -p start',
    resume: (session) => `claude -p --model haiku --resume ${session} continue`,
    withoutLog: 'claude -p --no-session-persistence unlogged',
  },
  codex: {
    host: codex({ mcpServers }),
    tool: 'mcp__notes__echo',
    start: 'codex login status && codex exec --skip-git-repo-check start',
    resume: (session) =>
      `codex exec --skip-git-repo-check -m gpt-5.4 -c hide_agent_reasoning=true resume ${session} continue`,
    withoutLog: 'codex exec --skip-git-repo-check --ephemeral --ignore-user-config unlogged',
  },
  pi: {
    host: pi({ plugins: [fixture('pi-extensions/tools.js')] }),
    tool: 'echo',
    start: 'pi -p start',
    resume: (session) => `pi -p --session-id ${session} continue`,
    withoutLog: 'pi -p --no-session --no-extensions --model anthropic/claude-sonnet-4-5 unlogged',
  },
  gemini: {
    host: gemini({ mcpServers }),
    tool: 'mcp_notes_echo',
    start: 'gemini --yolo -p start',
    resume: (session) => `gemini -m gemini-2.5-flash --resume ${session} -p continue`,
  },
  qwen: {
    host: qwen({ mcpServers }),
    tool: 'mcp__notes__echo',
    start: 'qwen --yolo start',
    resume: () => 'qwen -m qwen3-coder-plus --continue continue',
  },
  ...Object.fromEntries(
    [1, 2].map((version) => [
      `opencode-v${version}`,
      {
        host: opencode({ version, plugins }),
        tool: 'echo',
        start: 'opencode run start',
        resume: (session) => `opencode run -m anthropic/claude-sonnet-4-5 --session ${session} continue`,
      },
    ]),
  ),
}

const story = (events) => events.map(({ type }) => type).filter((type) => /^(turn|message|tool)\./.test(type))

for (const [name, { host, tool, start, resume, withoutLog }] of Object.entries(HOSTS)) {
  describe.runIf(isSelected(name))(name, { timeout: 120_000 }, () => {
    // A launch boots the host, which an ordinary wait has no time for on a busy machine.
    test.override({ troupeOptions: { timeout: 30_000 } })

    test('is killed in mid-turn, goes on with its session, and runs without a log', async ({ troupe }) => {
      const busy = gate(text('never'))
      const echo = toolCall(tool, { text: 'ping' })
      const { boss, worker } = await troupe.spawn({
        boss: { host: command({ command: 'sh' }) },
        worker: { host, spawnedBy: 'boss', script: [echo, busy, text('resumed')] },
      })
      const run = (line) => boss.write(`${line} </dev/null; echo "exited with $?"`)

      await run(start)
      await worker.kill({ once: busy })
      await expect(boss).toHaveEvent({ type: 'output', text: 'exited with 137' })
      const work = ['message.user', 'tool.call', 'tool.result']
      expect(story(worker.events)).toEqual(['turn.start', ...work, 'turn.end'])
      await expect(worker).toHaveEvent({ type: 'tool.result', name: tool, text: /^ping$/m, raw: expect.anything() })
      const { session } = worker
      expect(story(await worker.sessionLog()).filter((type) => !type.startsWith('turn.'))).toEqual(work)

      await run(resume(session))
      await expect(boss).toHaveEventsInOrder([{ text: /resumed/ }, { text: 'exited with 0' }])
      await expect(worker).toHaveEventsInOrder([
        { type: 'process.start', phase: 2 },
        { type: 'message.user', source: 'user', text: 'continue', session },
        { type: 'message.assistant', text: 'resumed', raw: expect.anything() },
        { type: 'turn.end', status: 'completed' },
      ])
      await expect(worker).toHaveEventCount({ type: 'tool.result' }, 1)

      if (!withoutLog) return
      const from = worker.events.length
      worker.llm.add(echo, text('done'))
      await run(withoutLog)
      await expect(worker).toHaveEventCount({ type: 'process.exit' }, 3)
      expect(story(worker.events.slice(from))).toEqual(['turn.start', ...work, 'message.assistant', 'turn.end'])
      await expect(worker.sessionLog()).rejects.toThrow('It keeps no log')
    })
  })
}
