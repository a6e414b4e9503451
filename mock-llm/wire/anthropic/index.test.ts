import { expect, test } from 'vitest'
import { text } from '../../index.ts'
import { setUp } from '../../testing/client.ts'

const user = (...content) => ({ role: 'user', content })
const calls = (...ids) => ({
  role: 'assistant',
  content: ids.map((id) => ({ type: 'tool_use', id, name: 'read', input: {} })),
})
const result = (id) => ({ type: 'tool_result', tool_use_id: id, content: 'ok' })
const said = { type: 'text', text: 'hi' }
const body = (...messages) => ({ model: 'm', max_tokens: 1, messages: [user(said), ...messages] })

test.each([
  ['results in any order, then text', body(calls('a', 'b'), user(result('b'), result('a'), said)), '"fine"'],
  ['turns sent in pieces', body(calls('a'), calls('b'), user(result('a')), user(result('b'))), '"fine"'],
  ['text before a result', body(calls('a'), user(said, result('a'))), "no result for tool call 'a'"],
  ['a missing result', body(calls('a', 'b'), user(result('a'))), "no result for tool call 'b'"],
  ['a repeated id', body(calls('a'), user(result('a')), calls('a'), user(result('a'))), 'must be unique'],
  ['no max_tokens', { ...body(), max_tokens: undefined }, '"fine"'],
  ['a max_tokens that is text', { ...body(), max_tokens: '9' }, 'max_tokens to be an integer'],
  ['no messages', { ...body(), messages: [] }, 'at least one message'],
  ['a tool role', body({ role: 'tool', content: '' }), 'messages[1].role to be'],
])('%s', async (_, sent, answer) => {
  const { post } = await setUp([text('fine')])
  expect(await (await post(sent, '/v1/messages?beta=true')).text()).toContain(answer)
})

test('failed results, images and later system messages are recorded', async () => {
  const { post, llm } = await setUp([text('fine')])
  const image = { type: 'image', source: {} }
  const sent = body(calls('a'), user({ ...result('a'), is_error: true }, said, image), {
    role: 'system',
    content: 'Note',
  })
  await post({ ...sent, system: [said, said] }, '/v1/messages')
  expect(llm.requests[0]).toMatchObject({ system: 'hi\nhi', text: 'hi' })
  expect(llm.requests[0].messages.slice(2)).toEqual([
    { role: 'tool', callId: 'a', name: 'read', text: 'ok', isError: true },
    { role: 'user', text: 'hi', attachments: [image] },
    { role: 'system', text: 'Note' },
  ])
})
