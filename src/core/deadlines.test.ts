import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { abortable } from '../base/deadline.ts'
import { Redactor } from '../sandbox/redact.ts'
import { TroupeState } from './state.ts'

const stateWith = (options) => new TroupeState({ home: '/nowhere' }, new Redactor({}), options)

test('a slow host raises the default deadlines, and never one that the test has given', () => {
  const [plain, given] = [stateWith({}), stateWith({ timeout: 5, bootTimeout: 6 })]
  for (const state of [plain, given]) for (const factor of [2, 1]) state.raiseDefaults(factor)

  expect(plain.options).toMatchObject({ timeout: 20_000, bootTimeout: 60_000 })
  expect(given.options).toMatchObject({ timeout: 5, bootTimeout: 6 })
})

test('a default deadline stands still while an agent boots, and a given one does not', async () => {
  const state = stateWith({})
  state.options = { ...state.options, timeout: 10 }
  const never = (timeout?) =>
    state.wait({ headline: () => 'No', timeout }, (signal) => abortable(new Promise(() => {}), signal)).catch(String)
  const endBoot = state.bootClock.start()
  const byDefault = never()

  expect(await never(50)).toContain('timed out')
  expect(await Promise.race([byDefault, setTimeout(0, 'waiting')])).toBe('waiting')
  endBoot()
  expect(await byDefault).toContain('timed out')
})
