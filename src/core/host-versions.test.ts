import { failureOf, toy } from '../../test/support/toy/toy.ts'
import { expect, test } from '../vitest/index.ts'

test('a failed wait, a failed boot and process.start name the versions that ran', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host: toy({ identify: () => ({ version: '2.0.0', pinned: '2.0.0' }) }) } })
  const old = toy({
    identify: () => ({ version: '1.0.0', pinned: '2.0.0' }),
    launch: () => Promise.reject(new Error('unknown flag')),
  })

  const wait = await failureOf(a.waitFor({ type: 'turn.end' }, { timeout: 1 }))
  const boot = await failureOf(troupe.spawn({ b: { host: old } }))

  expect(a.events[0]).toMatchObject({ type: 'process.start', host: 'toy', version: '2.0.0' })
  expect(wait.message).toMatch(/\nHosts: +toy 2\.0\.0$/)
  expect(boot.message).toMatch(/unknown flag\n\nHosts: +toy 2\.0\.0, toy 1\.0\.0 \(the pin is 2\.0\.0\)$/)
})
