import { join } from 'node:path'
import { dir } from 'tmp-promise'
import { expect, test } from 'vitest'
import { writeFiles } from '../../sandbox/files.ts'
import { pi } from './index.ts'
import { readLog } from './log.ts'
import { RpcEvents } from './rpc-events.ts'

const answer = (stopReason, content = [], rest = {}) => ({
  type: 'message_end',
  message: { role: 'assistant', stopReason, content, ...rest },
})
const call = { type: 'toolCall', id: 'c1', name: 'read', arguments: { path: 'a' } }

function run(...lines) {
  const events = []
  const stream = new RpcEvents('s', (event) => events.push(event))
  for (const line of ['agent_start', ...lines, 'agent_settled']) stream.onLine(line.type ? line : { type: line })
  return events.filter(({ type }) => type !== 'native').map(({ type, status }) => status ?? type)
}

test('a tool round trip is one turn, and a queued message starts another', () => {
  expect(run(answer('toolUse', [call]), 'turn_start', answer('stop'), 'turn_start', answer('aborted'))).toEqual([
    'turn.start',
    'tool.call',
    'completed',
    'turn.start',
    'interrupted',
  ])
})

test('a retry stays in its turn', () => {
  expect(run(answer('error'), 'auto_retry_start', 'agent_start', 'turn_start', answer('stop'))).toEqual([
    'turn.start',
    'completed',
  ])
})

test('the call of a broken answer is no call, and does not keep its turn open', () => {
  expect(run(answer('error', [call]), 'agent_start', 'turn_start', answer('stop'))).toEqual([
    'turn.start',
    'failed',
    'turn.start',
    'completed',
  ])
})

test('the log gives custom messages with their details, and passes over a torn line', async ({ onTestFinished }) => {
  const { path, cleanup } = await dir({ unsafeCleanup: true })
  onTestFinished(() => cleanup())
  expect(await readLog({ dir: path }, 's')).toEqual([])

  const entry = { type: 'custom_message', timestamp: '1970-01-01T00:00:01Z', customType: 'mail', content: 'hi' }
  const lines = [{ type: 'session' }, { ...entry, details: { from: 'a' } }, { ...entry, details: [1] }]
  await writeFiles(join(path, 'sessions'), {
    'then_s.jsonl': `${lines.map((line) => JSON.stringify(line)).join('\n')}\n{"type":"mess`,
  })
  expect(await readLog({ dir: path }, 's')).toMatchObject([
    { type: 'message.user', source: 'mail', text: 'hi', details: { from: 'a' }, session: 's', time: 1000 },
    { details: { value: [1] } },
  ])
})

test.for([
  [{ args: '--plan' }, "'args' must be an array of strings"],
  [{ answerDialog: 'yes' }, "'answerDialog' must be a function"],
  [{ plugins: [{ path: './a.ts', config: {} }] }, 'pi hands no `config` to an extension'],
])('refuses %j', ([options, message]) => {
  expect(() => pi(options)).toThrow(message)
})
