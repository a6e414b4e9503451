import type { IncomingMessage } from 'node:http'
import { Transform } from 'node:stream'
import { createParser, type EventSourceMessage } from 'eventsource-parser'
import { PROTOCOL_LINE_LIMIT } from '../../../base/lines.ts'

export interface AnswerReader {
  /** Gets the data of each server-sent event, or else the whole body. */
  onText(text: string): void
  onTooLong(): void
}

export function isEventStream({ headers }: IncomingMessage): boolean {
  return headers['content-type']?.includes('event-stream') ?? false
}

/** Passes on every byte of an answer's body. The reader hears of a message before the host has all of it. */
export function readAnswer(answer: IncomingMessage, { onText, onTooLong }: AnswerReader): Transform {
  const decoder = new TextDecoder()
  let length = 0
  const events = createParser({
    onEvent({ data }) {
      length = 0
      onText(data)
    },
  })
  const held: Buffer[] = []
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      length += chunk.length
      if (length > PROTOCOL_LINE_LIMIT) {
        onTooLong()
        return done(new Error('The message is too long.'))
      }
      if (!isEventStream(answer)) held.push(chunk)
      else events.feed(decoder.decode(chunk, { stream: true }))
      done(null, held.length > 0 ? undefined : chunk)
    },
    flush(done) {
      const body = Buffer.concat(held)
      if (!isEventStream(answer)) onText(body.toString())
      done(null, body)
    },
  })
}

/** For the one stream of the HTTP+SSE transport. `edit` gives each event's new data, or nothing to leave it out. */
export function editEvents(edit: (event: EventSourceMessage) => string | undefined): Transform {
  const decoder = new TextDecoder()
  const stream = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      events.feed(decoder.decode(chunk, { stream: true }))
      done()
    },
  })
  const events = createParser({
    onComment: (comment) => stream.push(`: ${comment}\n\n`),
    onRetry: (ms) => stream.push(`retry: ${ms}\n\n`),
    onEvent(event) {
      const data = edit(event)
      if (data === undefined) return
      const fields = [event.event && `event: ${event.event}`, event.id && `id: ${event.id}`].filter(Boolean)
      stream.push(`${[...fields, ...data.split('\n').map((line) => `data: ${line}`)].join('\n')}\n\n`)
    },
  })
  return stream
}
