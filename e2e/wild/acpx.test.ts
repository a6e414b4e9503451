// acpx is an ACP client for the command line. Only `exec` runs here, since its saved sessions keep a socket in /tmp.
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { acp } from 'agent-troupe/acp'
import { gemini } from 'agent-troupe/gemini'
import { gate, text } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'
import { sabotaged, wildPackage } from '../../test/support/wild.ts'

const acpx = await wildPackage('acpx')
const options = { timeout: 90_000 }

const script = fileURLToPath(new URL('../../fixtures/acp-agent/agent.js', import.meta.url))
// The faults use a small agent, which boots many times faster.
const SMALL = { host: acp({ command: script }), args: ['--agent', `node ${JSON.stringify(script)}`] }
const GEMINI = { host: gemini(), args: ['gemini'] }

const ask = (troupe, folder, args) =>
  troupe.run(join(folder, 'dist', 'cli.js'), ['--format', 'quiet', ...args, 'exec', 'Count the bugs'], options)

async function checkTask(troupe, folder, { host, args }) {
  const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', script: [text('four bugs')] } })
  const { code, stdout } = await ask(troupe, folder, args)
  await expect(worker).toHaveEventCount({ type: 'message.user', source: 'user', text: 'Count the bugs' }, 1)
  expect([code, stdout], 'what acpx printed').toEqual([0, 'four bugs\n'])
}

test.for([
  ['Gemini CLI', GEMINI],
  ['an acp() agent', SMALL],
])('acpx gives %s a task and prints the result', options, ([, agent], { troupe }) => checkTask(troupe, acpx, agent))

test('acpx fails when its worker is killed in mid-turn', options, async ({ troupe }) => {
  const busy = gate(text('never said'))
  const { worker } = await troupe.spawn({ worker: { host: SMALL.host, spawnedBy: 'test', script: [busy] } })

  const [ran] = await Promise.all([ask(troupe, acpx, SMALL.args), worker.kill({ once: busy })])

  // The package takes the error for one that it has printed already.
  expect(ran).toEqual({ code: 1, stdout: '', stderr: '' })
})

test('an acpx that loses the reply is caught', options, async ({ troupe }) => {
  const change = ['this.chunks.push(update.update.content.text)', 'this.chunks.push()']
  const broken = sabotaged(acpx, troupe.home, 'dist/output-Cnuji8Bo.js', change)

  await expect(checkTask(troupe, broken, SMALL)).rejects.toThrow('what acpx printed')
})
