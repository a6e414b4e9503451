// Real hosts as workers that stay alive between turns, and turns that end in unusual ways.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { httpError, text, toolCall } from 'agent-troupe/mock-llm'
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
const overAcp = (flag) => async (worker) => {
  const { call } = connect(worker, [flag])
  await call('initialize', { protocolVersion: 1, clientCapabilities: {} })
  return async () => {
    const { sessionId } = await call('session/new', { cwd: worker.cwd, mcpServers: [] })
    return (text) => void call('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })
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
const slowInput = new URL('../fixtures/pi-extensions/slow-input.js', import.meta.url)

/** The host, how to talk to it, and whether its model requests tell its conversations apart. */
const HOSTS = {
  'claude-code': [claudeCode(), overLines(STREAM, (content) => ({ type: 'user', message: { role: 'user', content } }))],
  pi: [pi({ plugins: [slowInput] }), overLines('--mode rpc', (message) => ({ type: 'prompt', message }))],
  codex: [codex(), overAppServer, true],
  gemini: [gemini(), overAcp('--acp')],
  qwen: [qwen(), overAcp('--acp'), true],
  'opencode-v1': [opencode({ version: 1 }), overAcp('acp'), true],
  'opencode-v2': [opencode({ version: 2 }), overAcp('acp'), true],
}

for (const [name, [host, start, hasSeveral]] of Object.entries(HOSTS)) {
  test.runIf(isSelected(name))(`${name} is at rest between turns`, { timeout: 120_000 }, async ({ troupe }) => {
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', script: [text('1'), text('2')] } })
    const open = await start(worker)
    const prompt = await open()

    prompt('one')
    await expect(worker).not.toHaveEvent({ type: 'tool.call' })
    const promptAgain = hasSeveral ? await open() : prompt
    expect(worker.events.filter(({ type }) => type === 'turn.end')).toMatchObject([{ status: 'completed' }])

    promptAgain('two')
    await expect(worker).not.toHaveEvent({ type: 'tool.call' })
    const of = (wanted) => worker.events.filter(({ type }) => type === wanted)
    expect(of('turn.start')).toMatchObject([{ from: 'test' }, { from: 'test' }])
    expect(of('turn.end')).toHaveLength(2)
    expect(new Set(of('turn.start').map(({ session }) => session)).size).toBe(hasSeveral ? 2 : 1)
    if (name !== 'gemini') expect(of('message.assistant').map(({ raw }) => raw !== undefined)).toEqual([true, true])
    expect(of('process.exit')).toEqual([])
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
