import { expect, test } from 'vitest'
import { checkAnswer } from './permissions.ts'

const [start, end, ask] = [{ type: 'turn.start' }, { type: 'turn.end' }, { type: 'permission.ask', id: '1' }].map(
  (event) => ({ ...event, agent: 'a', session: 's' }),
)

test('an ask ends with the turn that it came in, and with no other', () => {
  expect(() => checkAnswer([start, ask, end], ask, 'allow')).toThrow('still open')
  expect(() => checkAnswer([start, end, ask, start, end], ask, 'allow')).not.toThrow()
})
