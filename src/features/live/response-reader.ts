import { createParser } from 'eventsource-parser'
import type { LlmOutcome } from '../../../mock-llm/index.ts'
import type { Json, LiveFormat, ReplySoFar } from '../../../mock-llm/internal.ts'
import { tryJson } from '../../base/json.ts'
import { hideKey, hideKeyStart, isSecret } from './key.ts'

/** The provider's reply contains the API key. */
export class KeyEcho extends Error {}

/** Reads a provider's response on its way to the host, and keeps the API key out of it. */
export class ResponseReader {
  readonly reply: ReplySoFar = { text: '', reasoning: '', calls: new Map() }
  readonly #liveFormat: LiveFormat
  readonly #key: string
  readonly #parser = createParser({ onEvent: ({ data }) => this.#read(data) })
  #unread = ''
  #held = ''

  constructor(liveFormat: LiveFormat, key: string) {
    this.#liveFormat = liveFormat
    this.#key = key
  }

  /** Takes the next piece of an event stream, and gives the whole events that may go on. */
  stream(piece: string): string {
    const frames = (this.#unread + piece).split(/(?<=\n\r?\n)/)
    this.#unread = /\n\r?\n$/.test(frames.at(-1) as string) ? '' : (frames.pop() as string)
    const text = hideKey(frames.join(''), this.#key)
    this.#parser.feed(text)
    this.#held += text
    return this.#mayBeInKey() ? '' : this.#release()
  }

  /** Gives what is left when the stream has ended. */
  end(): string {
    const last = this.#unread === '' ? '' : this.stream('\n\n')
    return last + this.#release()
  }

  /** Takes a body that is no event stream, and gives it as it may go on. */
  whole(body: string): string {
    const text = hideKey(body, this.#key)
    this.#read(text)
    this.#mayBeInKey()
    return text
  }

  /** What the reply said, as the fields of an outcome. */
  content(): Pick<LlmOutcome, 'text' | 'reasoning' | 'toolCalls' | 'refusal'> {
    const { calls, isWhole } = this.reply
    const [text, reasoning, refusal] = [this.reply.text, this.reply.reasoning, this.reply.refusal].map(
      (each) => each && hideKeyStart(hideKey(each, this.#key), this.#key),
    )
    const toolCalls = [...calls.values()].flatMap(({ id, name, args, isFreeform }) => {
      const clean = hideKeyStart(hideKey(args, this.#key), this.#key)
      const parsed = isFreeform ? undefined : tryJson(clean || (isWhole ? '{}' : ''))
      // A tool call whose arguments were cut off is left out.
      return parsed === undefined && !isWhole ? [] : { id, name, args: parsed ?? clean }
    })
    return {
      ...(text && { text }),
      ...(reasoning && { reasoning }),
      ...(toolCalls.length > 0 && { toolCalls }),
      ...(refusal !== undefined && { refusal }),
    }
  }

  #release(): string {
    const held = this.#held
    this.#held = ''
    return held
  }

  #read(json: string): void {
    for (const data of [(tryJson(json) as Json) ?? []].flat()) {
      try {
        if (data.error || data.type === 'error') this.reply.hasError = true
        this.#liveFormat.read(data, this.reply)
      } catch {
        // An event of an unexpected shape still goes to the host. Any usage in it stays unknown.
      }
    }
  }

  /** The host would put together a key that is spread over several events, so one that may start it has to wait. */
  #mayBeInKey(): boolean {
    const key = this.#key
    if (!isSecret(key)) return false
    const { text, reasoning, refusal = '', calls } = this.reply
    const texts = [text, reasoning, refusal, ...[...calls.values()].map(({ args }) => args)]
    if (texts.some((each) => each.includes(key))) throw new KeyEcho()
    // Fewer than four characters give nothing away, and ordinary words may end in them.
    for (let length = 4; length < key.length; length++) {
      if (texts.some((each) => each.endsWith(key.slice(0, length)))) return true
    }
    return false
  }
}
