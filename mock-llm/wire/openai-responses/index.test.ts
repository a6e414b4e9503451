import { expect, test } from 'vitest'
import { reasoning, repeat, reply, text, toolCall } from '../../index.ts'
import { setUp, uncheckedToolCall } from '../../testing/client.ts'

const hi = { role: 'user', content: 'hi' }
const call = (id) => ({ type: 'function_call', call_id: id, name: 'read', arguments: '{}' })
const result = (id) => ({ type: 'function_call_output', call_id: id, output: 'ok' })

test.each([
  ['a message between a call and its result', [hi, call('a'), hi, result('a')], '"fine"'],
  ['a missing result', [hi, call('a'), call('b'), result('a')], "no result for tool call 'b'"],
  ['a result before its call', [hi, result('a'), call('a')], 'no such tool call'],
  ['an unknown item', [hi, { type: 'item_reference', id: 'msg_0_0' }], "'msg_0_0' was not found"],
  ['a result without a call id', [hi, { type: 'function_call_output', name: 'notify', output: 'ok' }], '"fine"'],
  ['no items', [], 'at least one item'],
  ['a tool role', [{ role: 'tool', content: '' }], 'input[0].role to be'],
])('%s', async (_, input, answer) => {
  const { post } = await setUp([text('fine')])
  expect(await (await post({ model: 'm', input }, '/v1/responses')).text()).toContain(answer)
})

test('a previous response brings its conversation, but not its instructions', async () => {
  const { client, llm } = await setUp([repeat(text('ok'))])
  const input = [{ role: 'developer', content: 'Kept' }, hi]
  const first = await client.responses.create({ model: 'm', instructions: 'Old', input })
  const second = await client.responses.create({ model: 'm', input: 'two', previous_response_id: first.id })
  await client.responses.create({ model: 'm', instructions: 'New', input: 'three', previous_response_id: second.id })
  expect(llm.requests.map(({ system }) => system)).toEqual(['Old\nKept', 'Kept', 'New\nKept'])
  expect(llm.requests[2].messages.map((message) => message.text)).toEqual(['hi', 'ok', 'two', 'ok', 'three'])
})

test('a response that was not stored cannot be continued', async () => {
  const { client } = await setUp([repeat(text('ok'))])
  const { id } = await client.responses.create({ model: 'm', input: 'hi', store: false })
  await expect(client.responses.create({ model: 'm', input: 'hi', previous_response_id: id })).rejects.toThrow(
    'not found',
  )
})

test('a tool in a namespace is listed and scripted under its flat name', async () => {
  const { client, llm } = await setUp([toolCall('mcp__notes__add'), text('ok')])
  const tools = [
    { type: 'namespace', name: 'mcp__notes', tools: [{ type: 'function', name: 'add' }] },
    { type: 'web_search' },
  ]
  const { output } = await client.responses.stream({ model: 'm', input: 'hi', tools }).finalResponse()
  expect(output).toMatchObject([{ type: 'function_call', namespace: 'mcp__notes', name: 'add' }])
  await client.responses.create({ model: 'm', input: [hi, ...output, result('call_1')], tools })
  expect(llm.requests[1]).toMatchObject({
    tools: [{ name: 'mcp__notes__add', namespace: 'mcp__notes' }, { name: 'web_search' }],
    toolResults: [{ name: 'mcp__notes__add' }],
  })
})

test('tools in an item do not keep the messages after it out of the system prompt', async () => {
  const { client, llm } = await setUp([text('ok')])
  const added = { type: 'additional_tools', role: 'developer', tools: [{ type: 'custom', name: 'exec' }] }
  await client.responses.create({ model: 'm', input: [added, { role: 'developer', content: 'Be brief.' }, hi] })
  expect(llm.requests[0]).toMatchObject({ system: 'Be brief.', tools: [{ name: 'exec', freeform: true }], text: 'hi' })
})

test('events are numbered, and neighbouring text is one item', async () => {
  const { client } = await setUp([reply(reasoning('hm'), text('a'), text('b'), uncheckedToolCall('read'))])
  const events = await Array.fromAsync(await client.responses.create({ model: 'm', input: 'hi', stream: true }))
  expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()])
  const done = events.filter(({ type }) => type === 'response.output_item.done').map(({ item }) => item)
  expect(done).toMatchObject([{ type: 'reasoning' }, { content: [{ text: 'ab' }] }, { type: 'function_call' }])
  expect(events.at(-1).response.output).toEqual(done)
})
