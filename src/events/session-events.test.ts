import { expect, test } from 'vitest'
import { SessionEvents } from './session-events.ts'

const call = { type: 'tool.call', name: 'ls', args: {}, callId: 'c1' }
const result = { type: 'tool.result', name: 'ls', text: 'no', isError: true, callId: 'c1' }
const prompt = { type: 'message.user', source: 'user', text: 'go' }

function follow({ hasLog = true, retries = false } = {}) {
  const [log, emitted] = [[], []]
  const events = new SessionEvents({
    started: 100,
    retries,
    logOf: () => (hasLog ? async () => [...log] : undefined),
    emit: ({ type, status, raw }) => emitted.push([type, status, raw].filter(Boolean).join(' ')),
  })
  let index = 0
  const exchange = (request, outcome) => {
    events.onTraffic({
      type: 'llm.request',
      index,
      session: 's',
      request: { text: '', messages: [], toolResults: [], ...request },
    })
    events.onTraffic({ type: 'llm.response', index: index++, status: 'replied', ...outcome })
  }
  const playTurn = () => {
    exchange({ text: 'go' }, { toolCalls: [{ id: 'c1', name: 'ls', args: {} }] })
    exchange({ toolResults: [{ callId: 'c1', name: 'ls', text: 'no' }] }, { text: 'done' })
  }
  const write = (time, ...records) => log.push(...records.map((record) => ({ ...record, time, raw: 'logged' })))
  return { events, emitted, exchange, playTurn, write }
}

test('a turn ends only when a log that lags has caught up, and what an earlier launch logged is left out', async () => {
  const { events, emitted, playTurn, write } = follow()
  write(1, prompt, { type: 'message.assistant', text: 'done' })
  playTurn()
  expect(emitted).toEqual(['turn.start'])

  const synced = events.sync()
  write(200, prompt, call, result, { type: 'message.assistant', text: 'done' })
  await synced
  const logged = ['message.user', 'tool.call', 'tool.result', 'message.assistant'].map((type) => `${type} logged`)
  expect(emitted).toEqual(['turn.start', ...logged, 'turn.end completed'])
  await events.finish()
  expect(emitted).toHaveLength(6)
})

test('what a killed host did not get to log comes from the traffic', async () => {
  const { events, emitted, playTurn, write } = follow()
  playTurn()
  write(200, prompt, call)
  await events.finish()
  expect(emitted.slice(1)).toEqual([
    'message.user logged',
    'tool.call logged',
    'tool.result',
    'message.assistant',
    'turn.end completed',
  ])
})

test.for([
  [true, ['turn.start', 'message.user', 'message.assistant', 'turn.end completed']],
  [
    false,
    [
      'turn.start',
      'message.user',
      'turn.end failed',
      'turn.start',
      'message.user',
      'message.assistant',
      'turn.end completed',
    ],
  ],
])('a server error ends the turn unless the host retries (%#)', ([retries, expected]) => {
  const { emitted, exchange } = follow({ hasLog: false, retries })
  exchange({ text: 'go' }, { status: 'error', httpStatus: 500 })
  exchange({ text: 'go' }, { text: 'done' })
  expect(emitted).toEqual(expected)
})
