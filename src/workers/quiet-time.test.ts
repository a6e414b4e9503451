import { expect, test } from 'vitest'
import { QuietTime } from './quiet-time.ts'

test('a stall between two looks does not count as quiet, and work starts the count anew', () => {
  const quiet = new QuietTime()
  const look = (time) => quiet.hasSettled(false, time)

  expect([0, 1000, 1050, 1100, 1150].map(look)).toEqual([false, false, false, false, true])
  expect(quiet.hasSettled(true, 1160)).toBe(false)
  expect(look(1200)).toBe(false)
})
