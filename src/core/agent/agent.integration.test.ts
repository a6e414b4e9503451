import { vi } from 'vitest'
import { gate, httpError, text, toolCall } from '../../../mock-llm/index.ts'
import { isAlive } from '../../../test/support/alive.ts'
import { failureOf, host, toy } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'

test('a prompt resolves with its own turn, whatever runs before and after it', async ({ troupe }) => {
  const after = gate()
  const { a } = await troupe.spawn({ a: { host, script: [text('before'), text('mine'), after, text('after')] } })

  const [, turn] = await Promise.all([
    a.callTool('wake', { text: 'ping' }),
    a.prompt('hi'),
    a.callTool('wake', { text: 'pong' }),
  ])

  expect(turn.text).toBe('mine')
  expect(turn.events.map(({ type }) => type)).toEqual([
    'turn.start',
    'message.user',
    'llm.request',
    'llm.response',
    'message.assistant',
    'turn.end',
  ])
  after.release()
})

test('a failed turn rejects, and an interrupted one resolves', async ({ troupe }) => {
  const busy = gate()
  const { a } = await troupe.spawn({ a: { host, script: [httpError(400, { message: 'nope' }), busy, text('late')] } })
  await expect(a.prompt('one')).rejects.toThrow('a did not complete a turn for the prompt "one"\nThe turn failed: nope')

  const turn = a.prompt('two')
  await busy.arrived
  await a.interrupt()

  expect(await turn).toMatchObject({ status: 'interrupted', text: '' })
})

test('waitFor sees past events, and `after` leaves them out', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host, script: [text('one'), text('two')] } })
  await a.prompt('go')
  const first = await a.waitFor({ type: 'message.assistant' })

  const [second] = await Promise.all([a.waitFor({ type: 'message.assistant' }, { after: first }), a.prompt('go')])

  expect([first.text, second.text]).toEqual(['one', 'two'])
})

test('a wait that times out points at the line that asked, also under fake timers', async ({
  troupe,
  onTestFinished,
}) => {
  const { a } = await troupe.spawn({ a: { host } })
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())

  const error = await failureOf(a.waitFor({ type: 'turn.end' }, { timeout: 20 }))

  expect(error.message).toMatch(/^a never logged \{ type: 'turn.end' \}\nIt timed out after 20 ms\./)
  expect(error.stack).toContain('agent.integration.test.ts')
})

test('a wait ends when its process dies, and says what it wanted and what it saw', async ({ troupe }) => {
  const { worker } = await troupe.spawn({ worker: { host, allowExit: true, script: [toolCall('crash')] } })
  const wait = worker.waitFor({ type: 'message.user', source: 'intercom', text: /hello/ }, { timeout: 3_600_000 })
  await expect(worker.prompt('hello')).rejects.toThrow(/It exited with code 1/)

  const lines = (await failureOf(wait)).message.replace(/after [\d.]+ m?s/, 'after 1.2 s').split('\n')

  expect(lines.slice(0, 5)).toEqual([
    "worker never logged { type: 'message.user', source: 'intercom', text: /hello/ }",
    'It exited with code 1 after 1.2 s, before the wait ended.',
    '',
    `Nearest event:  message.user  source: 'user' (wanted 'intercom')  "hello"`,
    'Last stderr:    Error: the toy broke',
  ])
  await expect(worker.callTool('echo')).rejects.toThrow(/never returned from callTool\('echo', \{\}\)\nIt exited/)
  await expect(await worker.sessionLog()).toHaveEvent({ type: 'tool.call', name: 'crash' })
})

test('a restart keeps the session, the script position, the events and the waits', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host, script: [text('one'), text('two')] } })
  await a.prompt('go')
  const { pid, session } = a
  const wait = a.waitFor({ text: 'two' })

  const [, turn] = await Promise.all([a.restart(), a.prompt('go')])

  expect([turn.text, (await wait).text, a.session, isAlive(pid), isAlive(a.pid)]).toEqual([
    'two',
    'two',
    session,
    false,
    true,
  ])
  await expect(a).toHaveEventsInOrder([
    { text: 'one' },
    { type: 'process.exit', expected: true },
    { type: 'process.start', phase: 2 },
  ])
})

test('a kill during a restart leaves the agent dead', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host } })
  const restart = a.restart()
  await a.kill()

  await expect(restart).rejects.toThrow(/ended before its new launch/)
  expect(isAlive(a.pid)).toBe(false)
})

test.skipIf(process.platform === 'win32')(
  'stop is graceful first and forced after, and kill is not',
  async ({ troupe }) => {
    const { a, b, c } = await troupe.spawn({ a: { host }, b: { host }, c: { host } })
    await b.callTool('ignoreSigterm')

    const exits = await Promise.all([a.stop(), b.stop(), c.kill()])

    expect(exits.map(({ signal }) => signal)).toEqual(['SIGTERM', 'SIGKILL', 'SIGKILL'])
    expect(await a.stop()).toEqual(exits[0])
  },
)

test.skipIf(process.platform === 'win32')(
  'a frozen agent answers once thawed, and can be stopped',
  async ({ troupe }) => {
    const { a } = await troupe.spawn({ a: { host } })
    await a.freeze()
    const patient = a.callTool('echo', { text: 'awake' })
    await expect(a.idle({ timeout: 100 })).rejects.toThrow(/never went idle[\s\S]*fault {2}kind: 'freeze'/)

    await a.thaw()
    expect((await patient).text).toBe('awake')

    await a.freeze()
    expect((await a.stop()).signal).toBe('SIGTERM')
    await expect(a.thaw()).rejects.toThrow('Cannot thaw a: it is not running.')
  },
)

test('what a host cannot do gives its reason', async ({ troupe }) => {
  const { a } = await troupe.spawn({
    a: { host: toy({ unsupported: { callTool: 'it has no tools' }, readLog: undefined }) },
  })

  await expect(a.callTool('echo')).rejects.toThrow('toy does not support callTool: it has no tools.')
  await expect(a.sessionLog()).rejects.toThrow('toy does not support sessionLog')
})
