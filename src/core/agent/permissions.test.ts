import { host, toy } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { checkAnswer } from './permissions.ts'

const [start, end, ask] = [{ type: 'turn.start' }, { type: 'turn.end' }, { type: 'permission.ask', id: '1' }].map(
  (event) => ({ ...event, agent: 'a', session: 's' }),
)

test('an ask ends with the turn that it came in, and with no other', () => {
  expect(() => checkAnswer([start, ask, end], ask, 'allow')).toThrow('still open')
  expect(() => checkAnswer([start, end, ask, start, end], ask, 'allow')).not.toThrow()
})

test('a policy answers an ask that came before the host was ready', async ({ troupe }) => {
  const eager = toy({
    async launch(context) {
      const launching = host.launch(context)
      await troupe.waitFor({ type: 'process.start' })
      context.emit({ type: 'permission.ask', id: '1', tool: 'setup' })
      const answerPermission = async (id, allowed) => context.emit({ type: 'permission.reply', id, allowed })
      return { ...(await launching), answerPermission }
    },
  })

  const { a } = await troupe.spawn({ a: { host: eager, permissions: 'deny' } })

  await expect(a).toHaveEvent({ type: 'permission.reply', id: '1', allowed: false })
})
