import { expect, test } from 'vitest'
import { TurnTracker } from './traffic.ts'

function watch() {
  const events = []
  const traffic = new TurnTracker((event) => events.push(event))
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

test('a prompt that the program has trimmed is still the prompt', async () => {
  const { events, traffic, exchange } = watch()

  traffic.expect(' hi ')
  exchange([{ role: 'user', text: 'hi' }])

  expect(events).toContainEqual({ type: 'message.user', text: 'hi', source: 'user' })
  await traffic.idle()
})
