import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { expect, test } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { codexHome, writeConfig } from './config.ts'
import { createMapper } from './records.ts'

const eventsOf = (...payloads) => {
  const map = createMapper('s')
  return payloads.flatMap((payload) => map({ timestamp: '', payload }) ?? [])
}
const call = { type: 'function_call', call_id: 'c', namespace: 'mcp__notes', name: 'echo', arguments: '{"a":1}' }
const item = (status) => ({ type: 'item_completed', item: { type: 'McpToolCall', id: 'c', status } })
const output = (...texts) => ({ type: 'function_call_output', call_id: 'c', output: texts.map((text) => ({ text })) })

test('a result gets the name of its call and the status of its item, and loses its timing', () => {
  expect(eventsOf(call, item('failed'), output('Wall time: 0.01 seconds\nOutput:', 'no'))).toMatchObject([
    { type: 'tool.call', name: 'mcp__notes__echo', args: { a: 1 }, session: 's' },
    { type: 'tool.result', name: 'mcp__notes__echo', text: 'no', isError: true },
  ])
})

test('the text decides only for a call that has no status', () => {
  expect(eventsOf(call, output('unsupported call: echo'))[1]).toMatchObject({ isError: true })
  expect(eventsOf(call, item('completed'), output('unsupported call: echo'))[1]).toMatchObject({ isError: false })
})

test.each([
  [{ type: 'task_complete' }, { status: 'completed' }],
  [
    { type: 'task_complete', error: { message: 'boom' } },
    { status: 'failed', error: 'boom' },
  ],
  [{ type: 'turn_aborted' }, { status: 'interrupted' }],
])('%o ends a turn', (payload, end) => {
  expect(eventsOf(payload)).toMatchObject([{ type: 'turn.end', ...end }])
})

test('text stays text in config.toml', async () => {
  const context = { home: scratchDir(), dir: scratchDir(), llmUrl: '', proxyUrl: '', mcp: [] }
  const list = ['"\n\\\x7f', 1]
  await writeConfig(context, { config: { 'a.b': { list, none: undefined } } })

  expect(parse(readFileSync(join(codexHome(context), 'config.toml'), 'utf8'))['a.b']).toEqual({ list })
})
