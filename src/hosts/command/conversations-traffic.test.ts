import { expect, test } from 'vitest'
import { Conversations } from './conversations.ts'

function watch() {
  const events = []
  const traffic = new Conversations(
    (event) => events.push(event),
    () => 'main',
  )
  const exchange = (messages, toolCalls = []) => {
    const text = messages.findLast(({ role }) => role === 'user')?.text ?? ''
    const toolResults = messages.filter(({ role }) => role === 'tool')
    traffic.onEvent({ type: 'llm.request', request: { messages, text, toolResults } })
    traffic.onEvent({ type: 'llm.response', status: 'replied', toolCalls })
  }
  return { events, traffic, exchange }
}

test('a program that sends only its newest message has each tool result reported', () => {
  const { events, exchange } = watch()

  exchange([{ role: 'user', text: 'go' }], [{ id: '1', name: 'read' }])
  exchange([{ role: 'tool', callId: '1', text: 'one' }], [{ id: '2', name: 'read' }])
  exchange([{ role: 'tool', callId: '2', text: 'two' }])

  expect(events.filter(({ type }) => type === 'tool.result').map(({ text }) => text)).toEqual(['one', 'two'])
})

test('a tool result that the program marks as a failure has isError', () => {
  const { events, exchange } = watch()

  exchange([{ role: 'tool', callId: '1', text: 'no such file', isError: true }])

  expect(events).toContainEqual(expect.objectContaining({ type: 'tool.result', isError: true }))
})

test('a prompt that the program has trimmed is still the prompt', async () => {
  const { events, traffic, exchange } = watch()

  void traffic.follow(' hi ')
  exchange([{ role: 'user', text: 'hi' }])

  expect(events).toContainEqual({ type: 'message.user', text: 'hi', source: 'user', session: 'main' })
  await traffic.idle()
})
