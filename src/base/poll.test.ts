import { expect, test } from 'vitest'
import { poll } from './poll.ts'

test('gives the first truthy result', async () => {
  const results = [undefined, false, 'found', 'later']
  expect(await poll(async () => results.shift())).toBe('found')
})

test('looks once more after the time has run out', async () => {
  const results = [false, true]
  const slowLook = () => new Promise((resolve) => setTimeout(resolve, 60, results.shift()))
  expect(await poll(slowLook, { limitMs: 50 })).toBe(true)
  expect(await poll(() => false, { limitMs: 5 })).toBeUndefined()
})

test('stops when the signal aborts', async () => {
  const controller = new AbortController()
  expect(await poll(() => controller.abort(), { signal: controller.signal })).toBeUndefined()
})
