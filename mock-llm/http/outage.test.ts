import { once } from 'node:events'
import { Agent, type IncomingMessage, request } from 'node:http'
import { connect } from 'node:net'
import { text as readText } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { disconnect, fault, gate, type MockLlm, stall, startMockLlm, text } from '../index.ts'
import { chat, setUp } from '../testing/client.ts'

const HOUR = 3_600_000
const RESET = { code: 'ECONNRESET', syscall: 'read' }
const REFUSED = { code: 'ECONNREFUSED' }

async function send(url: string, agent: Agent | false = false): Promise<string> {
  const sent = request(`${url}/chat/completions`, { method: 'POST', agent }).end(JSON.stringify(chat('hi')))
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  return readText(response)
}

const portOf = (url: string) => Number(new URL(url).port)

test('disconnect() is a TCP reset', async () => {
  await expect(send((await setUp([disconnect()])).llm.url)).rejects.toMatchObject(RESET)
})

test('refused resets its request, drops idle connections and then refuses, taking no further step', async () => {
  const { llm, firstOutcome } = await setUp([fault.refused({ ms: HOUR }), text('later')])
  const idle = connect(portOf(llm.url), '127.0.0.1')
  idle.write('GET /models HTTP/1.1\r\nhost: mock\r\n\r\n')
  await once(idle, 'data')
  const dropped = once(idle, 'close')

  await expect(send(llm.url)).rejects.toMatchObject(RESET)
  await expect(send(llm.url)).rejects.toMatchObject(REFUSED)
  await dropped
  expect(await firstOutcome).toMatchObject({ status: 'disconnected', faults: ['refused'] })
  expect(llm.unusedSteps()).toEqual(["script[1] text('later')"])
})

test('a response in progress goes on, but its connection gets no other', async () => {
  const held = gate(text('held'))
  const { llm } = await setUp([held, fault.refused({ ms: HOUR }), text('later')])
  const agent = new Agent({ keepAlive: true, maxSockets: 1 })
  const answer = send(llm.url, agent)
  await held.arrived
  await expect(send(llm.url)).rejects.toMatchObject(RESET)
  held.release()
  expect(await answer).toContain('held')
  await expect(send(llm.url, agent)).rejects.toMatchObject(RESET)
  expect(llm.requests).toHaveLength(2)
})

test('the port reopens, and close() still ends a connection from before', async () => {
  const { llm, post } = await setUp([stall(), fault.refused({ ms: 50 }), text('back')])
  const stalled = await post({ ...chat('hi'), stream: true })
  const start = performance.now()
  await expect(send(llm.url)).rejects.toMatchObject(RESET)
  await expect.poll(() => send(llm.url)).toContain('back')
  expect(performance.now() - start).toBeGreaterThan(48)
  await llm.close()
  await expect(stalled.text()).rejects.toThrow('terminated')
})

test('close() during an outage leaves no timer to reopen the port', async () => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length
  const { llm } = await setUp([fault.refused({ ms: HOUR })])
  await expect(send(llm.url)).rejects.toMatchObject(RESET)
  const before = timers()
  const closing = llm.close()
  expect(timers()).toBe(before - 1)
  await closing
})

test('losing the port during an outage is a failure', async () => {
  const rival = Promise.withResolvers<MockLlm>()
  const failure = Promise.withResolvers<Error>()
  const { llm } = await setUp([fault.refused({ ms: 0 })], {
    onEvent(event) {
      if (event.type === 'failure') failure.resolve(event.error)
      if (event.type === 'response') rival.resolve(startMockLlm({ port: portOf(llm.url) }))
    },
  })
  await expect(send(llm.url)).rejects.toMatchObject(RESET)
  await using _rival = await rival.promise
  expect((await failure.promise).message).toMatch(/lost port \d+: listen EADDRINUSE/)
})
