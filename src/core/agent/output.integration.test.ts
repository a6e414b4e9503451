import { expect, test } from 'vitest'
import { host } from '../../../test/support/toy/toy.ts'
import { GAP_NOTICE } from '../../events/retention.ts'
import { createTroupe } from '../../features/open-troupe.ts'
import { defineHost } from '../host.ts'

const MIB = 1024 * 1024
const linesOf = ({ events }) => events.filter(({ type }) => type === 'output').map(({ text }) => text)

test.for([
  { flood: 'short lines', text: 'x\n'.repeat(1000), times: 400 },
  { flood: 'long lines', text: `${'x'.repeat(15_000)}\n`, times: 2500 },
])('of a flood of $flood, the start and the end are kept', async ({ text, times }) => {
  await using troupe = await createTroupe()
  const { a, b } = await troupe.spawn({ a: { host }, b: { host } })
  const live = a.waitFor({ type: 'output', text: 'last' })

  await a.callTool('print', { text: 'first\n' })
  const flood = a.callTool('print', { text, times })
  await b.callTool('print', { text: 'bystander\n' })
  await flood
  await a.callTool('print', { text: 'last\n' })

  expect(await live).toBe(await a.waitFor({ type: 'output', text: 'last' }))
  await troupe.waitFor({ agent: 'b', text: 'bystander' })
  const lines = linesOf(a)
  expect([lines[0], lines.filter((line) => line === GAP_NOTICE).length]).toEqual(['first', 1])
  expect(lines.length).toBeLessThanOrEqual(102_001)
  expect(lines.join('').length).toBeLessThan(10.1 * MIB)
  expect(troupe.events.length).toBe(a.events.length + b.events.length)
})

test('a huge line is cut, and a torn one is kept when the process dies', async () => {
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host } })

  await a.callTool('print', { stream: 'stderr', text: 'x'.repeat(MIB), times: 40 })
  await a.callTool('print', { stream: 'stderr', text: '\n\0odd\u2028one\r\ntorn' })
  await a.kill()

  expect(linesOf(a)).toEqual([`${'x'.repeat(16_384)} [cut]`, '\0odd\u2028one', 'torn'])
})

test("an error in an adapter's onStdoutLine ends the boot, with the line", async () => {
  const launch = async ({ spawn }) => {
    await spawn(process.execPath, ['-e', "console.log('Welcome'); process.stdin.resume()"], {
      onStdoutLine: JSON.parse,
    })
    return new Promise(() => {})
  }
  const troupe = await createTroupe()
  const error = /The own adapter's onStdoutLine threw on a line of a: .*not valid JSON.*Line: +Welcome/s

  await expect(troupe.spawn({ a: { host: defineHost({ name: 'own', launch }) } })).rejects.toThrow(error)
  await expect(troupe.close()).rejects.toThrow(error)
})
