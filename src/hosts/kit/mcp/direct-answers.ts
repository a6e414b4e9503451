import { parseJsonLine } from '../../../base/json-lines.ts'

const NEWLINE = 0x0a

/**
 * Takes the answers to the test's own calls out of a server's output. A host never asked for them, and some drop a
 * server that sends an answer to an unknown request.
 */
export class DirectAnswers {
  readonly #awaited = new Set<unknown>()
  /** The start of a line that may turn out to be such an answer. */
  #held: Buffer[] = []

  expect(request: string): void {
    this.#awaited.add(JSON.parse(request).id)
  }

  /** What of this chunk, and of those held back, goes on to the host. */
  filter(chunk: Buffer): Buffer {
    const passed: Buffer[] = []
    let rest = chunk
    while (this.#awaited.size > 0) {
      const end = rest.indexOf(NEWLINE) + 1
      if (end === 0) {
        this.#held.push(rest)
        return Buffer.concat(passed)
      }
      const line = Buffer.concat([...this.#held, rest.subarray(0, end)])
      this.#held = []
      rest = rest.subarray(end)
      if (!this.#awaited.delete(parseJsonLine<{ id?: unknown }>(line.toString())?.id)) passed.push(line)
    }
    return Buffer.concat([...passed, rest])
  }
}
