import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createJsonReader } from './json-reader.ts'

// Long enough, and alike enough, for every body to be read in pieces.
const system = 'x'.repeat(40_000)
const tricky = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ']', ',', 'é', '🎭') })
const item = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.record({ item: fc.nat(3), text: tricky }))

function outcome(read) {
  try {
    return read()
  } catch (error) {
    return error.message
  }
}

test('any run of bodies, whole or damaged, reads as JSON.parse reads it', async () => {
  const edit = fc.record({
    keep: fc.nat(6),
    added: fc.array(item, { maxLength: 3 }),
    other: item,
    indent: fc.nat(1),
    damage: fc.option(fc.record({ back: fc.integer({ min: 1, max: 80 }), put: tricky }), { freq: 2 }),
  })
  await fc.assert(
    fc.property(fc.array(edit, { minLength: 3, maxLength: 6 }), fc.array(item, { maxLength: 3 }), (edits, tools) => {
      const read = createJsonReader()
      let messages = []
      for (const { keep, added, other, indent, damage } of edits) {
        messages = [...messages.slice(0, keep), ...added]
        let text = JSON.stringify({ system, messages, other, tools }, undefined, indent)
        if (damage) text = text.slice(0, -damage.back) + damage.put + text.slice(text.length - damage.back + 1)
        const bytes = Buffer.from(text)
        expect(outcome(() => read(bytes))).toEqual(outcome(() => JSON.parse(bytes.toString())))
      }
    }),
    { seed: 7, numRuns: 300 },
  )
})

test('what a body repeats is not parsed again', () => {
  const read = createJsonReader()
  const body = (...messages) => read(Buffer.from(JSON.stringify({ system, messages, tools: [{ name: 't' }] })))
  body({ n: 1 })

  const [second, third] = [body({ n: 1 }, { n: 2 }), body({ n: 1 }, { n: 3 }, { n: 4 })]

  expect(third.messages[0]).toBe(second.messages[0])
  expect(third.tools[0]).toBe(second.tools[0])
  expect(third.messages).toEqual([{ n: 1 }, { n: 3 }, { n: 4 }])
})
