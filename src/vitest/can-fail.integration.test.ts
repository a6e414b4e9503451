// Each way in which an event matcher could pass without proving anything, and that it goes red instead.
import { afterAll, beforeAll, describe, vi } from 'vitest'
import { gate, repeat, text } from '../../mock-llm/index.ts'
import { failureOf, host, toy } from '../../test/support/toy/toy.ts'
import { GAP_NOTICE } from '../events/retention.ts'
import { createTroupe, openTroupe } from '../features/open-troupe.ts'
import { expect, test } from './index.ts'

const heard = (text) => ({ type: 'message.user', text })
const quickly = { timeout: 50 }
const script = [repeat(text('ok'))]

describe.for([true, false])('with strict: %s', (strict) => {
  const run = {}
  beforeAll(async () => {
    const troupe = await openTroupe({ strict })
    const agents = await troupe.spawn({ a: { host: toy({ neverLogs: ['hook'] }), script }, dead: { host } })
    await agents.a.prompt('one')
    await agents.dead.kill()
    Object.assign(run, agents, { troupe, log: await agents.a.sessionLog() })
  })
  afterAll(() => run.troupe.close())

  test.for([
    [
      ({ a }) => expect(a).toHaveEvent({ type: 'message.user', raw: (raw) => !raw, session: /(?:)/ }),
      /session matches every string/,
    ],
    [({ a }) => expect(a).toHaveEvent(heard(expect.stringContaining(''))), /text matches every string/],
    [
      ({ a }) => expect(a).toHaveEvent({ type: 'llm.request', request: { params: { n: undefined } } }),
      /request.params.n is undefined/,
    ],
    [
      ({ a }) => a.waitFor({ type: 'llm.request', request: { messages: [{ x: undefined }] } }),
      /request.messages.0.x is undefined/,
    ],
    [({ a }) => a.thaw({ once: heard(/one|/) }), /text matches every string/],
    [({ a }) => a.thaw({ after: a.events[0] }), /do nothing without 'once'/],
    [({ a }) => expect(a).not.toHaveEvent(heard('two'), { until: heard(/.*/) }), /text matches every string/],
    [({ a }) => expect(a).toHaveEvent(Promise.resolve(heard('two'))), /it is a Promise.*Await it first/],
    [({ a }) => expect(a).toHaveEvent({ type: 'llm.request', request: new Map([['a', 1]]) }), /request is a Map/],
    [({ a }) => expect(a).toHaveEvent({}), /matches every event/],
    [
      ({ a }) => expect(a).not.toHaveEvent({ type: 'turn.end', status: 'error' }),
      /status is always one of 'completed'/,
    ],
    [({ a }) => expect(a).not.toHaveEvent({ type: 'output', stream: /^err/ }), /stream is always one of/],
    [({ a }) => expect(a).not.toHaveEvent({ type: 'tool.result', isError: 'true' }), /isError is a boolean/],
    [({ a }) => expect(a).not.toHaveEvent({ type: 'process.exit', code: /1/ }), /code is a number/],
    [({ a }) => expect(a).not.toHaveEvent({ type: 'process.exit', code: Number.NaN }), /code is NaN/],
    [({ a }) => expect(a).not.toHaveEvent({ type: /^tools\./ }), /no type of event fits it/],
    [({ a }) => expect(a).not.toHaveEvent({ text: 'one', pid: 1 }), /no type of event fits it/],
    [
      ({ a }) => expect(a).not.toHaveEvent({ type: 'llm.request', request: { tool: [] } }),
      /request has no field 'tool'/,
    ],
    [
      ({ a }) =>
        expect(a).not.toHaveEvent((event) => {
          Boolean(event.text)
        }),
      /no `return`/,
    ],
    [({ a }) => expect(a).not.toHaveEvent({ type: 'hook' }), /could not have failed: no agent here .* logs hook/],
    [({ a }) => expect(a).toHaveEventCount({ type: 'scenario.end' }, 0), /logs scenario.end/],
    [({ a }) => expect(a).not.toHaveEventsInOrder([heard('one'), { type: 'hook' }]), /logs hook/],
    [({ a }) => expect(a).not.toHaveEvent({ session: 'other' }), /no session 'other' here, only: a-session/],
    [({ troupe }) => expect(troupe).not.toHaveEvent({ agent: /^b/ }), /no agent \/\^b\/ here/],
    [({ dead }) => expect(dead).not.toHaveEvent(heard('one'), { after: dead.events.at(-1) }), /dead had ended/],
    [({ log }) => expect(log).not.toHaveEvent({ type: 'llm.request' }), /session log has no llm.request/],
    [({ log }) => expect(log).not.toHaveEvent({ agent: 'dead' }), /no agent 'dead' here/],
    [async ({ dead }) => expect(await dead.sessionLog()).not.toHaveEvent(heard('one')), /no event to look at/],
    [({ troupe }) => troupe.spawn({ b: { host, prebootRestarts: 1 } }), /'prebootRestarts' does nothing on toy/],
    [
      ({ troupe }) =>
        troupe.spawn({ c: { host: toy({ unsupported: { permissions: 'it never asks' } }), permissions: 'deny' } }),
      /'permissions' does nothing on toy: it never asks/,
    ],
  ])('a check that proves nothing is refused, or passes with a warning (%#)', async ([check, message]) => {
    if (strict) return expect((async () => check(run))()).rejects.toThrow(message)
    using stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
    await check(run)
    expect(stderr.mock.calls.join()).toMatch(message)
  })

  test.for([
    ({ a }) => expect(a).toHaveEvent({ type: 'turn.end', error: undefined, status: /^comp/ }),
    ({ a }) => expect(a).toHaveEvent({ type: 'llm.request', request: { params: { n: (n) => n === undefined } } }),
    ({ a }) => expect(a).toHaveEvent(heard(/^(?!two)/)),
    ({ a }) => expect(a).not.toHaveEvent({}, { after: a.events.at(-1) }),
    ({ dead }) => expect(dead).toHaveEvent({ type: 'process.exit', code: null }),
    ({ dead }) => expect(dead).not.toHaveEvent({ session: dead.session }),
    ({ log }) => expect(log).not.toHaveEvent({ type: 'turn.end', status: 'failed' }),
  ])('a sound check draws no warning (%#)', async (check) => {
    using stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
    const before = run.troupe.warnings.size
    await check(run)
    expect([stderr.mock.calls, run.troupe.warnings.size]).toEqual([[], before])
  })
})

test('there has to be something to look at', async ({ troupe }) => {
  await expect(expect(troupe).not.toHaveEvent(heard('x'))).rejects.toThrow(/no agent has started/)
  const flooded = [{ type: 'output', agent: 'a', text: GAP_NOTICE }]
  expect(() => expect(flooded).not.toHaveEvent({ text: /secret/ })).toThrow(/some of its output was not kept/)

  const { a } = await troupe.spawn({ a: { host, script } })
  await a.prompt('one')
  const withoutTurns = (await a.sessionLog()).filter(({ type }) => !type.startsWith('turn.'))
  expect(() => expect(withoutTurns).not.toHaveEvent({ type: 'turn.end' })).toThrow(/session log has no turn.end/)
})

test("`after` finds a log's event on the timeline, and refuses an event that is not there", async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host, script } })
  for (let turn = 0; turn < 3; turn++) await a.prompt('same')
  const log = await a.sessionLog()
  const [, second] = log.filter(({ type }) => type === 'message.user')

  await expect(a.waitFor(heard('same'), { after: log.at(-1), ...quickly })).rejects.toThrow(/never logged/)
  await expect(a.thaw({ once: heard('same'), after: log.at(-1), ...quickly })).rejects.toThrow(/never logged/)
  await expect(a).toHaveEventCount(heard('same'), 1, { after: second })
  for (const after of [{ ...second }, { ...a.events.at(-1), seq: 1000 }])
    await expect(a.waitFor(heard('same'), { after })).rejects.toThrow(/not on this troupe's timeline/)
})

describe("until: 'end'", () => {
  const end = { until: 'end', timeout: 1000 }

  test.for([
    [(a) => expect(a).toHaveEventCount(heard('hi'), 1, end), 1, undefined],
    [(a) => expect(a).toHaveEventCount(heard('hi'), 1, end), 2, /2 times, not once\nIt was judged when the test ended/],
    [(a) => expect(a).toHaveEventCount(heard('hi'), 1, end), 0, /0 times, not once/],
    [(a) => expect(a).not.toHaveEvent(heard('hi'), end), 1, /and should not have/],
    [(a) => expect(a).not.toHaveEvent({ type: 'process.exit' }, end), 1, undefined],
  ])('judges what came after the assertion, also across a restart (%#)', async ([assertion, wakes, failure]) => {
    const troupe = await createTroupe()
    const { a } = await troupe.spawn({ a: { host, script, allowUnusedSteps: true } })
    await assertion(a)
    for (let wake = 0; wake < wakes; wake++) {
      if (wake > 0) await a.restart()
      await a.callTool('wake', { text: 'hi' })
    }

    const error = await troupe.close().catch((thrown) => thrown)

    expect(error?.stack).toEqual(failure && expect.stringMatching(failure))
    if (error) expect(error.stack).toContain('can-fail.integration.test.ts')
    expect(() => assertion(a)).toThrow(/too late/)
  })

  test('an agent that is still busy is judged by what it has logged', async ({ troupe }) => {
    const busy = gate(text('late'))
    const { a } = await troupe.spawn({ a: { host, script: [busy] } })
    await expect(a).not.toHaveEvent({ type: 'message.assistant' }, { until: 'end', ...quickly })
    await a.callTool('wake', { text: 'hi' })
    await busy.arrived

    await expect(troupe.close()).resolves.toBeUndefined()
  })
})

test.for([
  ['fails by itself', (a) => void expect(a).not.toHaveEvent({ type: 'process.start' }), /should not have/],
  ['is cut short by a kill', (a) => void expect(a).toHaveEvent(heard('hi')), /never logged[\s\S]*was killed/],
  ['is a wait that is cut short', (a) => void a.waitFor(heard('hi')), /never logged[\s\S]*was killed/],
])('a check that is not awaited and %s fails the test', async ([, check, message]) => {
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host } })
  check(a)
  await a.kill()
  await new Promise(setImmediate)

  await expect(troupe.close()).rejects.toThrow(message)
})

test('a test that ran out of time in restarts is told so, and not to use `until`', async () => {
  const troupe = await openTroupe({})
  const { a } = await troupe.spawn({ a: { host, script: [gate(text('late'))] } })
  await a.restart()
  await a.restart()
  await a.callTool('wake', { text: 'hi' })
  expect(a).not.toHaveEvent(heard('other'))

  const { message } = await failureOf(troupe.finish('timedOut'))

  expect(message).toMatch(/Time went to:[\s\S]*a\.restart\(\), 2 times[\s\S]*Give the test more time/)
  expect(message).not.toContain('until')
})

test("an assertion that waits for the test's own call is not told to use `until`", async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })
  a.callTool('hang')

  const { message } = await failureOf(expect(a).not.toHaveEvent(heard('x'), quickly))

  expect(message).toMatch(/Still busy: .*callTool\('hang'[\s\S]*Await them first/)
})
