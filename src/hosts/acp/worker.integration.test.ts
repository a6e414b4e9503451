import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe } from 'vitest'
import { httpError, text, toolCall } from '../../../mock-llm/index.ts'
import { writeExecutable } from '../../../test/support/scratch.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import { expect, test } from '../../vitest/index.ts'
import { command } from '../command/index.ts'
import { acp } from './index.ts'

const agent = fileURLToPath(new URL('../../../fixtures/acp-agent/agent.js', import.meta.url))

// An ACP client that starts its agent, sends one prompt and stays. It cancels the prompt if it is asked for permission.
const client = `
  const child = require('node:child_process').spawn('node', [process.argv[1]], { stdio: ['pipe', 'pipe', 'inherit'] })
  const send = (id, method, params) => child.stdin.write(JSON.stringify({ jsonrpc: '2.0', id, method, params }) + '\\n')
  let asked
  require('node:readline').createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, result, method, params } = JSON.parse(line)
    if (method === 'session/request_permission') {
      send(undefined, 'session/cancel', { sessionId: params.sessionId })
      asked = id
      // Its answer shows that the agent has taken the cancel in.
      return send(4, 'session/new', { cwd: process.cwd(), mcpServers: [] })
    }
    if (id === 4) child.stdin.write(JSON.stringify({ jsonrpc: '2.0', id: asked, result: { outcome: { outcome: 'cancelled' } } }) + '\\n')
    if (id === 1) send(2, 'session/new', { cwd: process.cwd(), mcpServers: [] })
    if (id === 2) send(3, 'session/prompt', { sessionId: result.sessionId, prompt: [{ type: 'text', text: 'hi' }] })
    if (id === 3) console.log(result?.stopReason)
  })
  send(1, 'initialize', { protocolVersion: 1, clientCapabilities: {} })`

test("an ACP agent is the worker of a user's client", async ({ troupe }) => {
  const { editor, worker } = await troupe.spawn({
    editor: { host: command({ command: process.execPath, args: ['-e', client, agent] }) },
    worker: { host: acp({ command: agent }), spawnedBy: 'editor', script: [text('hello')] },
  })

  await expect(editor).toHaveEvent({ type: 'output', text: 'end_turn' })
  await expect(worker).toHaveEventCount({ type: 'turn.start', from: 'editor' }, 1)
  await expect(worker).toHaveEvent({ type: 'message.assistant', text: 'hello' })
})

test.for([
  ['is cancelled in a tool call', toolCall('guarded', {}), { status: 'interrupted' }],
  ['gives up after a server error', httpError(500), { status: 'failed', error: /Internal error/ }],
])('an agent that %s ends its turn, and comes to rest', async ([, step, end], { troupe }) => {
  const { worker } = await troupe.spawn({
    editor: { host: command({ command: process.execPath, args: ['-e', client, agent] }) },
    worker: { host: acp({ command: agent }), spawnedBy: 'editor', script: [step] },
  })

  await expect(worker).toHaveEventCount({ type: 'turn.end', ...end }, 1)
})

test("a program on PATH runs with the host's arguments, which a caller may repeat", async ({ troupe }) => {
  await troupe.spawn({ worker: { host: acp({ command: 'seq', args: ['2'] }), spawnedBy: 'test' } })

  expect((await troupe.run('seq', ['3'])).stdout).toBe('2\n3\n')
  expect((await troupe.run('seq', ['2', '4'])).stdout).toBe('2\n3\n4\n')
})

test('an interpreter cannot be a worker', async ({ troupe }) => {
  const host = acp({ command: 'node', args: [agent] })
  await expect(troupe.spawn({ worker: { host, spawnedBy: 'test' } })).rejects.toThrow("give the agent's own file")
})

describe.skipIf(process.platform === 'win32')('a worker that throws while it is being stopped', () => {
  const onStop = "process.on('SIGTERM', () => { throw new Error('boom') }); process.stdin.resume(); console.log('up')"

  async function start(spawnedBy, options) {
    const troupe = await createTroupe()
    const file = writeExecutable(join(troupe.home, 'bin', 'crasher'), `#!/usr/bin/env node\n${onStop}`)
    const { boss, worker } = await troupe.spawn({
      ...(spawnedBy === 'boss' && { boss: { host: command({ command: 'sh' }) } }),
      worker: { host: acp({ command: file }), spawnedBy, ...options },
    })
    if (boss) await Promise.all([boss.write('sleep 1000 | crasher'), boss.waitFor({ type: 'output', text: 'up' })])
    else await once(spawn(worker.executable).stdout, 'data')
    return { troupe, worker }
  }

  test.for(['by stop()', 'at the end of the test'])('fails the test, %s', async (when) => {
    const { troupe, worker } = await start('test')
    if (when === 'by stop()') await worker.stop()

    await expect(troupe.close()).rejects.toThrow(/worker exited with code 1 .*while it was being stopped/)
  })

  test.for([
    ['with allowExit', 'test', { allowExit: true }],
    ['once its parent has been stopped, which may be the cause', 'boss'],
  ])('passes %s', async ([, spawnedBy, options]) => {
    const { troupe } = await start(spawnedBy, options)

    await expect(troupe.close()).resolves.toBeUndefined()
  })
})
