import { text } from '../../../mock-llm/index.ts'
import { failureOf, host } from '../../../test/support/toy/toy.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import { expect, test } from '../../vitest/index.ts'

const path = new URL('../../../test/support/toy/scenarios/misbehaves.ts', import.meta.url)

test("a scenario runs in the host's process, once for each launch", async ({ troupe }) => {
  const scenario = { path: '../../../test/support/toy/scenarios/passes.ts', role: 'lead' }
  const { a } = await troupe.spawn({ a: { host, scenario, script: [text('one'), text('two')] } })
  await a.finished()
  await a.restart()
  await a.finished()

  await expect(a).toHaveEventsInOrder([
    { type: 'scenario.mark', name: 'lead 1 one echoed' },
    { type: 'scenario.end', status: 'passed', phase: 1 },
    { type: 'scenario.mark', name: 'lead 2 two echoed' },
  ])
  await expect(a).toHaveEventCount({ type: 'output', text: '[e2e:lead] PASS' }, 2)
})

test.for([
  ['asserts', /^\[e2e:asserts\] FAIL: the sum is off/, /misbehaves\.ts:5/],
  [
    'waits',
    /FAIL: It did not finish within 1 s\.\na never logged \{ type: 'message.user', text: \/never\/ \}/,
    /misbehaves\.ts:6/,
  ],
  ['forgets', /FAIL: It returned first. Put `await`/, /misbehaves\.ts:10/],
  ['ignores', /FAIL: .*no event type/, /misbehaves\.ts:11/],
  ['is vague', /FAIL: .*details.id is undefined/, /misbehaves\.ts:12/],
  ['looks back', /FAIL: a never logged \{ type: 'turn.end' \}/, /misbehaves\.ts:15/],
  ['throws', /FAIL: It threw 'a bare string'/, /FAIL/],
  ['exits', /FAIL: the scenario of a never reported a verdict\nIt exited with code 0/, /FAIL/],
  ['spins', /never reported a verdict\nIt timed out after 4 s/, /FAIL/],
])('a scenario that %s fails with the cause', async ([role, message, stack], { troupe }) => {
  const timeout = ['waits', 'spins'].includes(role) ? 1000 : undefined
  const script = role === 'looks back' ? [text('ok')] : []
  const { a } = await troupe.spawn({
    a: { host, script, allowExit: true, scenario: { path, role, timeout, allowFailure: true } },
  })

  const error = await failureOf(a.finished())

  expect(error.message).toMatch(message)
  expect(error.stack).toMatch(stack)
})

test('a failure ends the other waits, and fails close() even when it was caught', async () => {
  const troupe = await createTroupe()
  const { a, b } = await troupe.spawn({ a: { host, scenario: { path, role: 'asserts' } }, b: { host } })
  a.finished().catch(() => {})

  await expect(b.waitFor({ type: 'turn.end' })).rejects.toThrow('the sum is off')
  await expect(troupe.close()).rejects.toThrow('the sum is off')
})

test('close() waits for a verdict, and a stop before one is no pass', async () => {
  const waiting = await createTroupe()
  await waiting.spawn({ a: { host, scenario: { path, role: 'asserts' } } })
  await expect(waiting.close()).rejects.toThrow('the sum is off')

  const stopping = await createTroupe()
  await (await stopping.spawn({ a: { host, scenario: { path, role: 'waits' } } })).a.stop()
  await expect(stopping.close()).rejects.toThrow(/never reported a verdict\nIt was stopped/)
})

test('a module without a scenario says what to export', async ({ troupe }) => {
  const { a } = await troupe.spawn({
    a: { host, scenario: { path: '../../../test/support/toy/scenarios/greeting.ts', allowFailure: true } },
  })
  await expect(a.finished()).rejects.toThrow(/greeting\.ts must have: export default defineScenario/)
})
