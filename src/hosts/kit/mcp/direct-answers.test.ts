import { expect, test } from 'vitest'
import { DirectAnswers } from './direct-answers.ts'

test("a host gets every byte but the answers to the test's calls, wherever the chunks end", () => {
  const [before, own, after] = ['{"id":1}\r\nnoise é\n', '{"id":"own","result":"é"}\n', '{"id":2}\nhalf a li']
  const bytes = Buffer.from(before + own + after)
  for (let cut = 0; cut <= bytes.length; cut++) {
    const answers = new DirectAnswers()
    answers.expect('{"id":"own"}')

    const passed = [bytes.subarray(0, cut), bytes.subarray(cut)].map((chunk) => answers.filter(chunk))

    expect(Buffer.concat(passed).toString()).toBe(before + after)
  }
})
