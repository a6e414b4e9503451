import { isChatter } from '../events/fields.ts'
import { now } from '../events/timeline.ts'
import type { TroupeEvent } from '../events/types.ts'
import { describeRecord, type Messages } from '../messages/description.ts'
import type { RecordFields, TraceRecord } from './format.ts'
import type { Redactor } from './redact.ts'
import { createRequestStore } from './requests.ts'
import type { TraceWriter } from './writer.ts'

const CHATTER_LIMIT = { records: 50_000, characters: 16 * 1024 * 1024 }

export interface RecorderOptions {
  redactor: Redactor
  messages?: Messages
  /** Absent when no file is wanted. */
  writer?: TraceWriter
  /** The test's description of its messages threw. */
  onError(error: Error): void
}

/** Puts a troupe's events and the test's own calls on one clock. */
export class Recorder {
  /** The records without output, model traffic and the like. Not redacted. */
  readonly story: TraceRecord[] = []
  readonly options: RecorderOptions
  readonly #started: number
  readonly #requestStores = new Map<string, ReturnType<typeof createRequestStore>>()
  readonly #chatter = new Map<string, { records: number; characters: number }>()
  #count = 0

  constructor(options: RecorderOptions) {
    this.options = options
    this.#started = options.writer?.started ?? now()
  }

  event(event: TroupeEvent): void {
    const { seq: _seq, time, ...fields } = event
    if (isChatter(event)) {
      this.#addChatter(fields as RecordFields & { agent: string }, time)
    } else if (fields.type === 'llm.request') {
      const store = this.#requestStores.get(fields.agent) ?? createRequestStore()
      this.#requestStores.set(fields.agent, store)
      if (this.options.writer)
        this.options.writer.write(this.#stamp({ ...fields, request: store(fields.request) }, time))
    } else {
      this.add(fields, time)
    }
  }

  /** Returns the record's `seq`. */
  add(fields: RecordFields, time = now()): number {
    const record = this.#stamp(fields, time)
    const { messages, writer, onError } = this.options
    try {
      if (messages) Object.assign(record, describeRecord(messages, fields))
    } catch (cause) {
      onError(
        new Error(`The troupe's \`messages\` option failed on a ${fields.type} of ${fields.agent}: ${cause}`, {
          cause,
        }),
      )
    }
    if (record.type !== 'llm.response') this.story.push(record)
    writer?.write(record)
    return record.seq
  }

  // A child that floods its output must not fill the disk, or crowd out the others.
  #addChatter(fields: RecordFields & { agent: string }, time: number): void {
    const { writer } = this.options
    const used = this.#chatter.get(fields.agent) ?? { records: 0, characters: 0 }
    this.#chatter.set(fields.agent, used)
    const isFull = (): boolean => used.records >= CHATTER_LIMIT.records || used.characters >= CHATTER_LIMIT.characters
    if (!writer || isFull()) return
    used.records++
    used.characters += writer.write(this.#stamp(fields, time))
    if (isFull())
      writer.write(
        this.#stamp(
          { type: 'output', agent: fields.agent, stream: 'stderr', text: '[the trace has no more of this output]' },
          time,
        ),
      )
  }

  #stamp(fields: RecordFields, time: number): TraceRecord {
    return { seq: this.#count++, t: Math.round((time - this.#started) * 10) / 10, ...fields }
  }
}
