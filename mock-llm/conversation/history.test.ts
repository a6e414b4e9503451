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
