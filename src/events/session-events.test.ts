import { expect, test } from 'vitest'
import { SessionEvents } from './session-events.ts'

const call = { type: 'tool.call', name: 'ls', args: {}, callId: 'c1' }
const result = { type: 'tool.result', name: 'ls', text: 'no', isError: true, callId: 'c1' }
const prompt = { type: 'message.user', source: 'user', text: 'go' }

function follow({ hasLog = true, ...options } = {}) {
  const [log, emitted] = [[], []]
  const events = new SessionEvents({
    started: 100,
    ...options,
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

test('a request that comes again soon after any failure is no new turn, and another prompt is one', () => {
  const { emitted, exchange } = follow({ hasLog: false, retryMs: 60_000 })
  exchange({ text: 'go' }, { status: 'disconnected' })
  exchange({ text: 'go' }, { status: 'error', httpStatus: 400 })
  exchange({ text: 'other' }, { text: 'done' })
  const start = ['turn.start', 'message.user']
  expect(emitted).toEqual([...start, 'turn.end failed', ...start, 'message.assistant', 'turn.end completed'])
})

test("a turn has the status that the host's log gives it, also if it ends on a tool call", async () => {
  const { events, emitted, exchange, playTurn, write } = follow()
  playTurn()
  write(200, prompt, call, result, { type: 'message.assistant', text: 'done' }, { type: 'turn.end', status: 'failed' })
  await events.sync()
  exchange({ text: 'go' }, { toolCalls: [{ id: 'c2', name: 'ls', args: {} }] })
  write(300, prompt, { ...call, callId: 'c2' }, { type: 'turn.end', status: 'interrupted' })
  await events.sync()

  expect(events.isInTurn()).toBe(false)
  await events.finish()
  const ends = emitted.filter((line) => line.startsWith('turn.end'))
  expect(ends).toEqual(['turn.end failed logged', 'turn.end interrupted logged'])
})

test('without a log, a turn whose last reply calls a final tool is completed', async () => {
  const { events, emitted, exchange } = follow({ hasLog: false, finalTools: ['hand_in'] })
  exchange({ text: 'go' }, { toolCalls: [{ id: 'c1', name: 'hand_in', args: {} }] })
  await events.finish()
  expect(emitted.at(-1)).toBe('turn.end completed')
})

test('an interrupted turn ends although the host has dropped its last reply', async () => {
  const { events, emitted, exchange, write } = follow()
  exchange({ text: 'go' }, { toolCalls: [{ id: 'c1', name: 'ls', args: {} }] })
  write(200, prompt)
  events.endTurn('s', { type: 'turn.end', status: 'interrupted' })

  await expect.poll(() => events.isInTurn(), { timeout: 20_000 }).toBe(false)
  expect(emitted).toEqual(['turn.start', 'message.user logged', 'turn.end interrupted'])
})

test('a continuation opens no turn, and a prompt that the log has first comes after the end', async () => {
  const continuing = { mayGoOn: () => true, isContinuation: (text) => text === 'go on', untilOver: () => undefined }
  const { events, emitted, exchange, write } = follow({ continuing })
  const done = { type: 'message.assistant', text: 'done' }
  exchange({ text: 'go' }, { text: 'done' })
  write(200, prompt, done, { ...prompt, text: 'go on' })
  await events.sync()
  exchange({ text: 'go on' }, { text: 'done' })
  write(300, done, prompt)
  await events.sync()
  await events.finish()

  const exchanged = ['message.user logged', 'message.assistant logged']
  expect(emitted).toEqual(['turn.start', ...exchanged, ...exchanged, 'turn.end completed', 'turn.start', exchanged[0]])
})
