import { expect, test } from 'vitest'
import { createMapper } from './records.ts'

const eventsOf = (...records) => {
  const map = createMapper()
  return records.flatMap((record) => map('s', record))
}
const said = (type, content, fields = {}) => ({ type, message: { content }, ...fields })

test('each block is an event, and a result gets the name of its call', () => {
  const blocks = [{ type: 'thinking' }, { type: 'text', text: 'hm' }, { type: 'tool_use', id: 'c', name: 'Bash' }]
  const result = { type: 'tool_result', tool_use_id: 'c', content: [{ text: 'no' }], is_error: true }
  expect(eventsOf(said('assistant', blocks), said('user', [result]))).toMatchObject([
    { type: 'message.assistant', text: 'hm', session: 's' },
    { type: 'tool.call', name: 'Bash', callId: 'c' },
    { type: 'tool.result', name: 'Bash', text: 'no', isError: true },
  ])
})

test.each([
  [said('user', 'hi', { isReplay: true }), 'user'],
  [said('user', 'hi', { promptSource: 'sdk' }), 'user'],
  [{ type: 'attachment', attachment: { type: 'queued_command', commandMode: 'prompt', prompt: 'hi' } }, 'user'],
  [said('user', 'hi', { isReplay: true, origin: { kind: 'task-notification' } }), 'task-notification'],
  [said('user', '<local-command-stdout>', { isReplay: true }), 'claude-code'],
  [said('user', '[Request interrupted by user]'), 'claude-code'],
])('%j comes from %s', (record, source) => {
  expect(eventsOf(record)).toMatchObject([{ type: 'message.user', source }])
})

test('an API error is the end of a turn, not something that the model said', () => {
  const error = { type: 'assistant', message: { model: '<synthetic>', content: 'API Error' } }
  expect(eventsOf(error, { type: 'result', is_error: true, result: 'API Error' })).toMatchObject([
    { type: 'turn.end', status: 'failed', error: 'API Error' },
  ])
})
