// Real hosts as workers that stay alive between turns, and turns that end in unusual ways.
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { httpError, repeat, text, toolCall } from 'agent-troupe/mock-llm'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { describe } from 'vitest'
import { isSelected } from './hosts/selection.ts'

/** Starts the worker, and talks to it in lines of JSON. */
function connect({ executable, cwd }, args) {
  const child = spawn(executable, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] })
  const answers = []
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, method, result, error } = line.startsWith('{') ? JSON.parse(line) : {}
    if (!method) answers[id]?.(result ?? { error })
  })
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  const call = (method, params) =>
    new Promise((resolve) => send({ jsonrpc: '2.0', id: answers.push(resolve) - 1, method, params }))
  return { send, call }
}

// Each resolves with a function that opens a conversation, which resolves with a function that sends a prompt.
const overAcp =
  (...flags) =>
  async (worker) => {
    const { call, send } = connect(worker, flags)
    await call('initialize', { protocolVersion: 1, clientCapabilities: {} })
    return async () => {
      const { sessionId } = await call('session/new', { cwd: worker.cwd, mcpServers: [] })
      const prompt = (text) => void call('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })
      const cancel = () => send({ jsonrpc: '2.0', method: 'session/cancel', params: { sessionId } })
      return Object.assign(prompt, { sessionId, cancel })
    }
  }
const overAppServer = async (worker) => {
  const { call } = connect(worker, ['app-server'])
  await call('initialize', { clientInfo: { name: 'test', version: '1' } })
  return async () => {
    const { thread } = await call('thread/start', {})
    return (text) => void call('turn/start', { threadId: thread.id, input: [{ type: 'text', text }] })
  }
}
const overLines = (line, toMessage) => async (worker) => {
  const { send } = connect(worker, line.split(' '))
  return async () => (text) => send(toMessage(text))
}
const STREAM = '-p --verbose --input-format stream-json --output-format stream-json'
const fixture = (path) => new URL(`../fixtures/${path}`, import.meta.url)
const slowOpencode = (version) => opencode({ version, plugins: [fixture('opencode-plugins/slow-input.js')] })
/** A hook that makes the host go on after its first reply. */
const command = 'cat >/dev/null; test -e stopped && exit; touch stopped; sleep 0.3; echo Go on >&2; exit 2'
const once = [{ hooks: [{ type: 'command', command }] }]
/** docs/orchestrators.md has the figure for 200. */
const TRIES = Number(process.env.REST_TRIES ?? 1)

const HOSTS = {
  'claude-code': {
    host: claudeCode({ hooks: { Stop: once } }),
    start: overLines(STREAM, (content) => ({ type: 'user', message: { role: 'user', content } })),
    goesOn: true,
  },
  pi: {
    host: pi({ plugins: [fixture('pi-extensions/slow-input.js')] }),
    start: overLines('--mode rpc', (message) => ({ type: 'prompt', message })),
  },
  codex: { host: codex({ hooks: { Stop: once } }), start: overAppServer, hasSeveral: true, goesOn: true },
  gemini: {
    host: gemini({ hooks: { AfterAgent: once } }),
    start: overAcp('--acp', '--yolo'),
    hasSeveral: true,
    goesOn: true,
  },
  qwen: { host: qwen({ hooks: { Stop: once } }), start: overAcp('--acp', '--yolo'), hasSeveral: true, goesOn: true },
  'opencode-v1': { host: slowOpencode(1), start: overAcp('acp'), hasSeveral: true },
  'opencode-v2': { host: slowOpencode(2), start: overAcp('acp'), hasSeveral: true },
}

for (const [name, { host, start, hasSeveral, goesOn }] of Object.entries(HOSTS)) {
  const options = { timeout: 120_000 + TRIES * 5000 }
  test.runIf(isSelected(name))(`${name} is at rest between turns`, options, async ({ troupe }) => {
    const sleep = toolCall('run_shell_command', { command: 'touch sleeping; tail -f sleeping', is_background: false })
    const reply = ({ text: asked }) => (asked === 'wait' ? sleep : text('ok'))
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', script: [repeat(reply)] } })
    const of = (wanted) => worker.events.filter(({ type }) => type === wanted)
    const untilRest = () => expect(worker).not.toHaveEvent({ type: 'message.user', text: 'no such task' })
    const open = await start(worker)
    const prompt = await open()

    prompt('one')
    await untilRest()
    const promptAgain = hasSeveral ? await open() : prompt
    expect(of('turn.end')).toMatchObject([{ status: 'completed' }])
    expect(of('message.assistant')).toHaveLength(goesOn ? 2 : 1)

    for (let count = 2; count <= TRIES + 1; count++) {
      promptAgain(`task ${count}`)
      await untilRest()
      expect(of('turn.end')).toHaveLength(count)
    }
    expect(of('turn.start').map(({ from }) => from)).toEqual(Array(TRIES + 1).fill('test'))
    expect(new Set(of('turn.start').map(({ session }) => session)).size).toBe(hasSeveral ? 2 : 1)
    expect(
      of('message.assistant').filter(({ raw }) => raw === undefined),
      'replies that no log has',
    ).toEqual([])
    expect(of('process.exit')).toEqual([])
    if (name !== 'gemini' && name !== 'qwen') return

    // One conversation is cancelled in a tool call, while the other has a turn.
    prompt('wait')
    await worker.waitFor({ type: 'tool.call', session: prompt.sessionId })
    promptAgain('last')
    await worker.waitFor({ type: 'message.user', text: 'last', session: promptAgain.sessionId })
    await expect.poll(() => existsSync(join(worker.cwd, 'sleeping')), { timeout: 30_000 }).toBe(true)
    prompt.cancel()
    await expect(worker).toHaveEventCount({ type: 'turn.end', status: 'interrupted', session: prompt.sessionId }, 1)
    await expect(worker).toHaveEventCount({ type: 'turn.end', status: 'completed' }, TRIES + 2)
    await expect(worker).toHaveEventCount({ type: 'tool.call' }, 1)
  })
}

describe.runIf(isSelected('claude-code'))('claude-code', { timeout: 60_000 }, () => {
  test('through npx, with a retry and structured output, is one completed turn', async ({ troupe }) => {
    // With this model, Claude Code sends a refused request again with fewer features.
    const script = [httpError(400), toolCall('StructuredOutput', { count: 4 })]
    const { worker } = await troupe.spawn({ worker: { host: claudeCode(), spawnedBy: 'test', script } })
    const schema = JSON.stringify({ type: 'object', properties: { count: { type: 'number' } } })

    const args = ['-y', '@anthropic-ai/claude-code@latest', '--model=opus', '-p', 'count', '--json-schema', schema]
    const env = { npm_config_offline: 'true', npm_config_update_notifier: 'false' }
    const ran = await troupe.run('npx', args, { env })

    expect(ran).toMatchObject({ code: 0, stdout: expect.stringContaining('"count":4') })
    await expect(worker).toHaveEventCount({ type: 'turn.start' }, 1)
    await expect(worker).toHaveEvent({ type: 'turn.end', status: 'completed' })
    expect((await troupe.run('npx', ['--version'], { env })).stdout).toMatch(/^\d+\./)
  })
})
