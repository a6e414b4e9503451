import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { readJsonLines } from './jsonl.ts'

async function read(...parts) {
  const file = join(scratchDir(), 'log')
  writeFileSync(file, Buffer.concat(parts.map((part) => Buffer.from(part))))
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const texts = []
  await readJsonLines(file, ({ data }) => texts.push(data.text))
  return { texts, warnings: warn.mock.calls.map(([message]) => message) }
}

const record = (text) => `${JSON.stringify({ data: { text } })}\n`

test('torn and oddly encoded lines cost no other record', async () => {
  const odd = ['{"data":{"te\n', Buffer.from(record('wide'), 'utf16le'), '\nnull\n[1]\n7\n\n']
  const badByte = ['{"data":{"text":"', [0xff], '"}}\r\n']

  expect(await read('\ufeff', record('one'), ...odd, ...badByte, record('a\u2028b'), '{"data":')).toEqual({
    texts: ['one', '\ufffd', 'a\u2028b'],
    warnings: [],
  })
})

test('records of a wrong shape are left out with one warning', async () => {
  expect(await read(record('one'), '{"data":null}\n{}\n', record('two'))).toEqual({
    texts: ['one', 'two'],
    warnings: [expect.stringMatching(/Left out 2 .* line 2, has an unknown shape/)],
  })
})

test('so is a huge one', async () => {
  expect(await read(record('x'.repeat(65 * 1024 * 1024)), record('after'))).toEqual({
    texts: ['after'],
    warnings: [expect.stringContaining('line 1, is longer than 64 MiB')],
  })
})
