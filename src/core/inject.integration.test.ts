import { readFileSync } from 'node:fs'
import { gate, text, toolCall } from '../../mock-llm/index.ts'
import { isAlive } from '../../test/support/alive.ts'
import { failureOf, host } from '../../test/support/toy/toy.ts'
import { createTroupe } from '../features/open-troupe.ts'
import { expect, test } from '../vitest/index.ts'

async function startHelper(agent, label) {
  const args = ['-e', 'console.log(process.pid); setInterval(() => {}, 1000)', label]
  return Number((await agent.callTool('run', { args, options: { detached: true } })).text)
}

test('every fault is on the timeline', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })

  for (const kind of ['freeze', 'thaw', 'kill', 'restart']) await a[kind]()

  expect(a.events.flatMap((event) => event.kind ?? [])).toEqual(['freeze', 'thaw', 'kill', 'restart'])
})

test("a fault waits for its own agent's event, or for the agent that the pattern names", async ({ troupe }) => {
  const { a, b } = await troupe.spawn({
    a: { host, script: [toolCall('hang')] },
    b: { host, script: [toolCall('echo', { text: 'hi' }), text('done')] },
  })
  const killed = a.kill({ once: { type: 'tool.call' } })
  const frozen = b.freeze({ once: { type: 'process.exit', agent: 'a' } })

  await b.prompt('go')
  expect(troupe.events.filter(({ type }) => type === 'fault')).toEqual([])
  await failureOf(a.prompt('go'))

  await Promise.all([killed, frozen])
  await expect(troupe).toHaveEventsInOrder([
    { type: 'tool.call', agent: 'a' },
    { type: 'fault', agent: 'a', kind: 'kill' },
    { type: 'fault', agent: 'b', kind: 'freeze' },
  ])
})

test('at a gate, a fault strikes before the model has answered', async ({ troupe }) => {
  const thinking = gate()
  const { a } = await troupe.spawn({ a: { host, script: [text('one'), thinking, text('two')] } })
  const killed = a.kill({ once: thinking })

  expect((await a.prompt('first')).text).toBe('one')
  await failureOf(a.prompt('second'))

  expect(await killed).toMatchObject({ signal: 'SIGKILL' })
  await expect(await a.sessionLog()).toHaveEvent({ text: 'second' })
  await expect(await a.sessionLog()).not.toHaveEvent({ text: 'two' })
})

test('a fault whose moment never comes fails, also when nothing awaits it', async () => {
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host } })
  const once = { type: 'tool.call' }

  await expect(a.kill({ once, timeout: 1 })).rejects.toThrow(
    "a.kill() did not happen: a never logged { type: 'tool.call' }",
  )
  await expect(a.kill({ when: once })).rejects.toThrow("a.kill(): there is no option 'when'")
  void a.freeze({ once })

  await expect(troupe.close()).rejects.toThrow('a.freeze() did not happen\nThe test ended first')
})

test.skipIf(process.platform !== 'linux')('a helper takes the same signals, and no other does', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })
  const [pid, bystander] = [await startHelper(a, 'the-broker'), await startHelper(a, 'other')]
  const broker = troupe.helper('broker', /the-broker$/)
  const state = () => /\) (\w)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))[1]

  await broker.freeze()
  await expect.poll(state).toBe('T')
  await broker.thaw()
  await expect.poll(state).toBe('S')
  await broker.freeze()
  await broker.stop()
  expect(isAlive(pid)).toBe(false)
  const next = await startHelper(a, 'the-broker')
  await broker.kill({ once: { type: 'fault', kind: 'stop' } })

  expect([isAlive(next), isAlive(bystander)]).toEqual([false, true])
  await expect(troupe).toHaveEventsInOrder([
    { type: 'fault', agent: 'broker', kind: 'freeze', pids: [pid] },
    { type: 'fault', agent: 'broker', kind: 'kill', pids: [next] },
  ])
})

test('a helper that is not running is an error that lists those that are', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })
  await startHelper(a, 'other')

  await expect(troupe.helper('the-broker').kill()).rejects.toThrow(
    /Could not kill the-broker\nNo process of this troupe has 'the-broker' in its command[\s\S]*other/,
  )
  expect(() => troupe.helper('a')).toThrow("'a' is an agent")
  expect(() => troupe.helper(/broker/)).toThrow('helper() takes a name')
})
