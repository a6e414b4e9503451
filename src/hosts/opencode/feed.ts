import type { Readable } from 'node:stream'
import { createParser } from 'eventsource-parser'
import type { Json, NativeEvent } from './dialect.ts'
import { MARK } from './inside/protocol.ts'

const MARK_PATTERN = new RegExp(`"(${MARK}\\d+)"`)

/** The server's event stream. */
export class Feed {
  readonly #listeners = new Set<(event: NativeEvent) => void>()
  readonly #marks = new Map<string, () => void>()
  readonly #mark: (token: string) => Promise<unknown>
  #count = 0

  constructor(mark: (token: string) => Promise<unknown>) {
    this.#mark = mark
  }

  /** Resolves when the stream has ended. */
  read(stream: Readable, parse: (json: Json) => NativeEvent): Promise<void> {
    const parser = createParser({
      onEvent: ({ data }) => {
        const arrived = this.#marks.get(MARK_PATTERN.exec(data)?.[1] ?? '')
        if (arrived) return arrived()
        const event = parse(JSON.parse(data))
        for (const listener of this.#listeners) listener(event)
      },
    })
    stream.setEncoding('utf8').on('data', (chunk: string) => parser.feed(chunk))
    return new Promise((resolve) => stream.on('error', () => {}).on('close', resolve))
  }

  listen(listener: (event: NativeEvent) => void): void {
    this.#listeners.add(listener)
  }

  next(test: (event: NativeEvent) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const listener = (event: NativeEvent): void => {
        if (!test(event)) return
        this.#listeners.delete(listener)
        resolve()
      }
      this.listen(listener)
    })
  }

  /** Resolves when all that the server has published so far has been handled. An HTTP answer can overtake events. */
  async catchUp(): Promise<void> {
    const token = `${MARK}${++this.#count}`
    const arrived = new Promise<void>((resolve) => this.#marks.set(token, resolve))
    await Promise.all([arrived, this.#mark(token)]).finally(() => this.#marks.delete(token))
  }
}
