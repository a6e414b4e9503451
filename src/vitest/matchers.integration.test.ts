import { gate, text, toolCall } from '../../mock-llm/index.ts'
import { host } from '../../test/support/toy/toy.ts'
import { expect, test } from './index.ts'

const said = (text) => ({ type: 'message.assistant', text })
const quickly = { timeout: 50 }

test('toHaveEvent waits, on an agent and on the troupe, and tells agents apart', async ({ troupe }) => {
  const { a, b } = await troupe.spawn({ a: { host, script: [text('hello')] }, b: { host } })
  a.prompt('go')

  await expect(a).toHaveEvent(said(expect.stringContaining('ell')))
  await expect(troupe).toHaveEvent({ ...said('hello'), agent: 'a' })
  await expect(b).not.toHaveEvent(said('hello'))
  expect(() => expect(troupe).not.toHaveEvent({ agent: 'c' })).toThrow("names the agent 'c', but this is about: a, b")
  await expect(expect(a).toHaveEvent(said('bye'), quickly)).rejects.toThrow(
    `Nearest event:  message.assistant  "hello" (wanted 'bye')`,
  )
  await a.idle()
  await expect(expect(a).toHaveEvent({ text: 'bye' }, quickly)).rejects.toThrow(/Nearest event: .*\(wanted 'bye'\)/)
})

test('a negative assertion waits for work in flight, also for work that other work starts', async ({ troupe }) => {
  const { a, b } = await troupe.spawn({
    a: { host, script: [async () => (await b.callTool('wake', { text: 'psst' })) && text('told')] },
    b: { host, script: [toolCall('echo', { text: 'x' }), text('late')] },
  })
  a.prompt('go')

  await expect(expect(b).not.toHaveEvent(said('late'))).rejects.toThrow(/^b logged .*'late' \}, and should not have/)
})

test('it cannot pass while an agent is busy, unless `until` says when to judge', async ({ troupe }) => {
  const busy = gate()
  const { a } = await troupe.spawn({ a: { host, script: [busy, text('late')] } })
  await a.callTool('wake', { text: 'go' })
  await expect(a).not.toHaveEvent(said('late'), { until: busy.arrived })

  await expect(expect(a).not.toHaveEvent(said('late'), quickly)).rejects.toThrow(
    /never came to rest[\s\S]*Still busy: +a is in a turn, at llm.request[\s\S]*until/,
  )
  await expect(expect(a).not.toHaveEvent(said('late'), { until: said('x'), ...quickly })).rejects.toThrow(
    /'x' \} never came/,
  )

  busy.release()
  await expect(expect(a).not.toHaveEvent(said('late'), { until: { type: 'turn.end' } })).rejects.toThrow(
    /should not have/,
  )
  await expect(a).not.toHaveEvent(said('late'), { until: { type: 'llm.request' } })
})

test('an exact count waits for the one too many', async ({ troupe }) => {
  const { a } = await troupe.spawn({
    a: { host, script: [text('same'), toolCall('echo', { text: 'x' }), text('same')] },
  })
  await a.callTool('wake', { text: 'one' })
  await a.callTool('wake', { text: 'two' })

  await expect(expect(a).toHaveEventCount(said('same'), 1)).rejects.toThrow(/2 times, not once/)
  await expect(a).toHaveEventCount(said('same'), 2)
  await expect(a).toHaveEventCount(said('other'), 0)
  await expect(a).not.toHaveEventCount(said('same'), 3)
  await expect(expect(a).toHaveEventCount(said('same'), 3, quickly)).rejects.toThrow(/2 times, not 3 times/)
})

test('order matters, and a failure names the pattern that is missing', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host, script: [text('one'), text('two')] } })
  await a.prompt('go')
  await a.prompt('go')

  await expect(a).toHaveEventsInOrder([said('one'), said('two')])
  await expect(a).not.toHaveEventsInOrder([said('one'), said('one')])
  await expect(expect(a).toHaveEventsInOrder([said('two'), said('one')], quickly)).rejects.toThrow(
    /'one' \}, number 2 of 2 in order[\s\S]*Came too early: message.assistant {2}"one"/,
  )
})

test('on a dead agent the answer is final at once', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })
  await a.kill()

  await expect(a).not.toHaveEvent(said('x'))
  await expect(a).toHaveEventCount({ type: 'process.exit' }, 1)
  await expect(expect(a).toHaveEvent(said('x'), { timeout: 3_600_000 })).rejects.toThrow(/It was killed after/)
})

test('an array is judged as it is', () => {
  const log = ['one', 'two', 'one'].map((text, seq) => ({ ...said(text), agent: 'a', seq }))

  expect(log).toHaveEventCount(said('one'), 2)
  expect(log).toHaveEventCount(said('one'), 1, { after: log[0] })
  expect(log).toHaveEventCount(said('one'), 1, { until: said('two') })
  expect(() => expect(log).toHaveEvent(said('three'))).toThrow(/^a never logged/)
  expect(() => expect(log).not.toHaveEvent(said('two'))).toThrow(/should not have/)
})

test.for([
  [() => expect([]).not.toHaveEvent({ type: 'message.usr' }), /no event type 'message.usr'/],
  [() => expect([]).not.toHaveEvent({ type: 'tool.call', tool: 'x' }), /tool.call event has no field 'tool'/],
  [() => expect([]).not.toHaveEvent({ txt: 'x' }), /An event has no field 'txt'/],
  [() => expect([]).not.toHaveEvent({ text: undefined }), /'text' is undefined/],
  [() => expect([{ name: 'a' }]).not.toHaveEvent({}), /Item 0 of the array is no event/],
  [() => expect([]).not.toHaveEvent({}, { after: { seq: 11 } }), /an event of the same array/],
  [() => expect([]).not.toHaveEvent('turn.end'), /must be an object/],
  [() => expect([]).toHaveEventsInOrder([]), /one or more patterns/],
  [() => expect([]).toHaveEventCount({}, -1), /whole number/],
  [() => expect([]).not.toHaveEvent({}, { untill: {} }), /no option 'untill'/],
  [() => expect(Promise.resolve([])).not.toHaveEvent({}), /a promise: await it first/],
])('an assertion that could not mean anything is refused (%#)', ([assertion, message]) => {
  expect(assertion).toThrow(message)
})
