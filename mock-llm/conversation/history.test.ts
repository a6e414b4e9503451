import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createHistory, readHistory } from './history.ts'
import type { LlmMessage } from './request.ts'

test('every conversation reads back as it was stored, however they overlap', () => {
  const message = fc.constantFrom<LlmMessage>(
    { role: 'user', text: 'a' },
    { role: 'user', text: 'a', attachments: [[]] },
    { role: 'user', text: 'a', attachments: [{}] },
    { role: 'assistant', text: 'a' },
  )
  const property = fc.property(fc.array(fc.array(message, { maxLength: 6 }), { size: 'medium' }), (conversations) => {
    const store = createHistory()
    const positions = conversations.map((messages) => store(structuredClone(messages)))
    expect(positions.map(readHistory)).toEqual(conversations)
  })
  return fc.assert(property, { seed: 1 })
})

test.each([
  ['that only grows', 'plain', 1999],
  ['whose last message is never sent again', 'reminder', 2000],
])('1,000 turns of a conversation %s take a few kilobytes each', async (_, shape, messages) => {
  const script = fileURLToPath(new URL('../testing/measure-heap.ts', import.meta.url))
  const { stdout } = await execa(process.execPath, ['--expose-gc', script, '1000', shape])
  const measured = JSON.parse(stdout)
  expect(measured.messages).toBe(messages)
  // One array of shared messages for each request would already take 8 MB.
  expect(measured.bytes).toBeLessThan(4_000_000)
})
