import { gate, text } from '../../mock-llm/index.ts'
import { failureOf, host } from '../../test/support/toy/toy.ts'
import { troupeInternals } from '../core/internals.ts'
import { createTroupe } from '../features/open-troupe.ts'
import { expect, test } from './index.ts'

const mail = { type: 'message.user', source: 'mail', text: 'hello' }

/** `deliver()` stands for a plugin's timer: the event comes without the test having acted. */
async function start(script = []) {
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host, script, allowUnusedSteps: true } })
  return { troupe, a, deliver: () => troupeInternals(troupe).timeline.emit('a', mail) }
}

test('a late duplicate fails a count that has passed, at its line', async () => {
  const { troupe, a, deliver } = await start()
  deliver()
  await expect(a).toHaveEventCount(mail, 1)
  await expect(a).toHaveEvent(mail)
  deliver()

  const { message, stack } = await failureOf(troupe.close())
  expect(message).toMatch(/^a logged .* 2 times, not once\nThe assertion had passed, but stays in force/)
  expect(stack).toMatch(/\n +at .*in-force.test.ts:19:/)
})

test('a late event fails a negative assertion that has passed', async () => {
  const { troupe, deliver } = await start()
  await expect(troupe).not.toHaveEvent(mail)
  deliver()

  await expect(troupe.close()).rejects.toThrow('and should not have')
})

test('a call, a fault, the release of a gate and `until` each end the assertion', async () => {
  const held = gate(text('done'))
  const { troupe, a, deliver } = await start([held])
  let count = 0
  for (const act of [() => a.callTool('echo', { text: 'x' }), () => held.release(), () => a.freeze()]) {
    await expect(a).toHaveEventCount(mail, count++)
    await act()
    deliver()
  }
  await a.thaw()
  await expect(a).toHaveEventCount(mail, count, { until: a.idle() })
  deliver()

  await troupe.close()
})
