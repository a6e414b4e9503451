import { dsh } from 'agent-troupe/dsh'
import { disconnect, fault, httpError, reply, text, toolCall } from 'agent-troupe/mock-llm'
import { expect, test } from 'agent-troupe/vitest'

test.override({ troupeOptions: { reuse: 'file' } })

const retryPolicy = { mode: 'normal', maxRetries: 8, backoff: { initialDelayMs: 10, maxDelayMs: 1000, jitterRatio: 0 } }
const host = dsh({
  plugins: ['../fixtures/dsh-plugins/tools.js'],
  overlay: [{ id: 'llm-deepseek', config: { retryPolicy } }],
})

test("dsh retries what is transient, and never repeats a tool's side effect", async ({ troupe }) => {
  const script = [
    httpError(429),
    reply(toolCall('count'), disconnect()),
    toolCall('count'),
    disconnect({ afterChunks: 2 }),
    fault.empty(),
    fault.refused({ ms: 100 }),
    text('counted once'),
    fault.unterminated(toolCall('count')),
    fault.malformedJson(),
  ]
  const { agent } = await troupe.spawn({ agent: { host, script } })

  const turn = await agent.prompt('Count')

  expect(turn.text).toBe('counted once')
  await expect(turn.events).toHaveEventsInOrder([
    { type: 'llm.response', httpStatus: 429 },
    { type: 'llm.response', status: 'disconnected', toolCalls: [{ name: 'count' }] },
    { type: 'llm.response', status: 'disconnected', text: /partial/ },
    { type: 'llm.response', faults: ['empty'] },
    { type: 'llm.response', faults: ['refused'] },
  ])
  expect(agent.llm.requests.at(-1).toolResults).toMatchObject([{ name: 'count', text: '1' }])

  await expect(agent.prompt('No terminator')).rejects.toThrow(/\[DONE\]/)
  await expect(agent.prompt('Bad JSON')).rejects.toThrow(/malformed/i)
  expect((await agent.callTool('count')).text).toBe('2')
})

test('the compaction after a context overflow takes no step', async ({ troupe }) => {
  const script = [text('A long answer. '.repeat(500)), fault.contextOverflow(), text('it fits now')]
  const { agent } = await troupe.spawn({ agent: { host, script } })
  await agent.prompt('Tell me everything')

  expect((await agent.prompt('Go on')).text).toBe('it fits now')

  await expect(agent).toHaveEventsInOrder([
    { type: 'llm.response', faults: ['contextOverflow'] },
    { type: 'llm.request', side: 'compaction' },
    { type: 'llm.response', step: 'default compaction reply' },
    { type: 'llm.response', text: 'it fits now' },
  ])
})
