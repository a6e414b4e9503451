import type { Readable } from 'node:stream'
import { createParser } from 'eventsource-parser'
import { SYNC_TOKEN_PREFIX } from './inside/protocol.ts'
import type { Json, NativeEvent } from './native.ts'

const SYNC_TOKEN = new RegExp(`"(${SYNC_TOKEN_PREFIX}\\d+)"`)

/** The server's event stream. */
export class EventStream {
  readonly #listeners = new Set<(event: NativeEvent) => void>()
  readonly #awaitedTokens = new Map<string, () => void>()
  readonly #publishToken: (token: string) => Promise<unknown>
  #count = 0

  constructor(publishToken: (token: string) => Promise<unknown>) {
    this.#publishToken = publishToken
  }

  /** Resolves when the stream has ended. */
  read(stream: Readable, parse: (json: Json) => NativeEvent): Promise<void> {
    return readEventData(stream, (data) => {
      const arrived = this.#awaitedTokens.get(SYNC_TOKEN.exec(data)?.[1] ?? '')
      if (arrived) return arrived()
      const event = parse(JSON.parse(data))
      for (const listener of this.#listeners) listener(event)
    })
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
    const token = `${SYNC_TOKEN_PREFIX}${++this.#count}`
    const arrived = new Promise<void>((resolve) => this.#awaitedTokens.set(token, resolve))
    await Promise.all([arrived, this.#publishToken(token)]).finally(() => this.#awaitedTokens.delete(token))
  }
}

/** Hands over the data of each server-sent event. Resolves when the stream has ended, also if the server cut it off. */
export function readEventData(stream: Readable, onData: (data: string) => void): Promise<void> {
  const parser = createParser({ onEvent: ({ data }) => onData(data) })
  stream.setEncoding('utf8').on('data', (chunk: string) => parser.feed(chunk))
  return new Promise((resolve) => stream.on('error', () => {}).on('close', resolve))
}
