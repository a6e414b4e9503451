import { expect, test } from 'vitest'
import { repeat, text, when } from '../../index.ts'
import { setUp } from '../../testing/client.ts'
import { ASK } from '../../testing/vendors.ts'

const textsOf = (items) => items.map(({ content }) => content[0].text)
const shown = (llm) => llm.requests.at(-1).messages.map((message) => message.text)

test('a stored response can be read, listed and deleted', async () => {
  const {
    client: { responses },
  } = await setUp([text('one'), text('two')])
  const first = await responses.create({ model: 'm', input: 'x'.repeat(4000), metadata: { run: 'a' } })
  const { id, usage } = await responses.create({ ...ASK.responses, previous_response_id: first.id })

  expect(await responses.retrieve(first.id)).toMatchObject({ output_text: 'one', metadata: { run: 'a' } })
  expect(usage.input_tokens).toBeGreaterThan(1000)
  expect(textsOf(await Array.fromAsync(responses.inputItems.list(id, { limit: 2 })))).toEqual([
    'Go',
    'one',
    'x'.repeat(4000),
  ])
  await responses.delete(id)
  await expect(responses.retrieve(id)).rejects.toMatchObject({ status: 404 })
  await expect(responses.create({ ...ASK.responses, previous_response_id: id })).rejects.toThrow('not found')
})

test("another mock does not take this one's ids for its own", async () => {
  const [a, b] = [await setUp([text('a')], { name: 'a' }), await setUp([repeat(text('b'))], { name: 'b' })]
  const { id } = await a.client.responses.create(ASK.responses)
  await b.client.responses.create(ASK.responses)

  await expect(b.client.responses.create({ ...ASK.responses, previous_response_id: id })).rejects.toThrow('not found')
})

test('a background response is queued, and complete when it is polled', async () => {
  const {
    client: { responses },
  } = await setUp([text('done')])
  const { id, status, output } = await responses.create({ ...ASK.responses, background: true })

  expect([status, output]).toEqual(['queued', []])
  expect(await responses.retrieve(id)).toMatchObject({ status: 'completed', output_text: 'done' })
  expect((await responses.cancel(id)).status).toBe('cancelled')
})

test('a conversation that the mock did not make is only rejected under strict', async () => {
  const ask = async (strict) =>
    (await setUp([text('one')], { strict })).client.responses.create({ ...ASK.responses, conversation: 'conv_own' })

  expect((await ask(false)).output_text).toBe('one')
  await expect(ask(true)).rejects.toThrow("'conv_own' was not found")
})

test('a conversation collects its turns, and the model sees them', async () => {
  const {
    client: { conversations, responses },
    llm,
  } = await setUp([repeat(text('ok'))])
  const { id } = await conversations.create({ items: [{ role: 'user', content: 'seed' }] })
  await responses.stream({ model: 'm', input: 'one', conversation: id }).finalResponse()
  const { data } = await conversations.items.create(id, {
    items: ['kept', 'dropped'].map((content) => ({ role: 'user', content })),
  })
  await conversations.items.delete(data[1].id, { conversation_id: id })
  const answer = await responses.create({ model: 'm', input: 'two', conversation: { id } })

  expect(answer.conversation).toEqual({ id })
  expect(shown(llm)).toEqual(['seed', 'one', 'ok', 'kept', 'two'])
  expect(textsOf(await Array.fromAsync(conversations.items.list(id, { order: 'asc', limit: 4 })))).toEqual([
    ...shown(llm),
    'ok',
  ])
  expect(await conversations.items.retrieve(data[0].id, { conversation_id: id })).toEqual(data[0])
  await conversations.update(id, { metadata: { topic: 'a' } })
  expect((await conversations.retrieve(id)).metadata).toEqual({ topic: 'a' })
  await expect(
    responses.create({ ...ASK.responses, conversation: id, previous_response_id: answer.id }),
  ).rejects.toThrow('left out')
  await conversations.delete(id)
  await expect(responses.create({ ...ASK.responses, conversation: id })).rejects.toThrow('not found')
})

test('a compaction is a side request, whose text comes back as the summary', async () => {
  const {
    client: { responses },
    llm,
  } = await setUp([when({ side: 'compaction' }, text('Milk was bought')), text('ok')])
  const input = [
    { role: 'user', content: 'Buy milk' },
    { role: 'assistant', content: 'Done' },
  ]

  const { object, output } = await responses.compact({ model: 'm', input })
  await responses.create({ model: 'm', input: [...output, { role: 'user', content: 'And now?' }] })

  expect([object, ...output.map(({ type }) => type)]).toEqual(['response.compaction', 'message', 'compaction'])
  expect(shown(llm)).toEqual(['Buy milk', 'Milk was bought', 'And now?'])
  expect(llm.requests[1].text).toBe('And now?')
  llm.verify()
})

test('a trigger item, or input past the threshold, gives a compaction item', async () => {
  const {
    client: { responses },
    llm,
  } = await setUp([text('small'), text('large', { usage: { input: 5000 } }), text('next')])
  const context_management = [{ type: 'compaction', compact_threshold: 1000 }]
  const respond = (more) => responses.stream({ ...ASK.responses, context_management, ...more }).finalResponse()
  const typesOf = ({ output }) => output.map(({ type }) => type)

  expect(typesOf(await respond({ input: [{ role: 'user', content: 'Go' }, { type: 'compaction_trigger' }] }))).toEqual([
    'compaction',
  ])
  expect(typesOf(await respond())).toEqual(['message'])
  const compacted = await respond()
  expect([typesOf(compacted), compacted.output_text]).toEqual([['compaction', 'message'], 'large'])
  await respond({ input: 'more', previous_response_id: compacted.id })
  expect(shown(llm)).toEqual([expect.stringContaining('compacted'), 'more'])
})
