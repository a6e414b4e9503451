import { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLines } from './lines.ts'

async function linesOf(chunks, limit) {
  const lines = []
  const stream = Readable.from(chunks.map((chunk) => Buffer.from(chunk)))
  readLines(stream, limit, (line, cut) => lines.push(cut ? `${line}<cut>` : line))
  await finished(stream)
  return lines
}

test('any text comes out the same, however its bytes are split', async () => {
  const line = fc.string({ unit: 'binary' }).map((text) => text.replace(/[\r\n]/g, ''))
  await fc.assert(
    fc.asyncProperty(
      fc.array(line),
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom('\n', '\r\n'),
      async (lines, size, end) => {
        const bytes = Buffer.from(lines.map((text) => text + end).join(''))
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.subarray(i * size, (i + 1) * size),
        )
        expect(await linesOf(chunks, 1000)).toEqual(lines)
      },
    ),
    { seed: 1 },
  )
})

test('a long line is cut, bad bytes are replaced, and a torn last line is kept', async () => {
  expect(await linesOf(['abc', 'defgh', 'i\nok\n', [0xff, 0x0a], 'torn'], 4)).toEqual([
    'abcd<cut>',
    'ok',
    '\ufffd',
    'torn',
  ])
})

test('a flood lets the event loop turn, and loses no line', async () => {
  const stream = new Readable({ read() {} })
  for (let i = 0; i < 50; i++) stream.push(Buffer.alloc(10_000, '\n'))
  stream.push(null)
  let lines = 0
  readLines(stream, 10, () => lines++)

  await new Promise(setImmediate)
  expect(lines).toBeLessThan(50_000)

  await finished(stream)
  expect(lines).toBe(500_000)
})
