// The trace file: a header line, then one record a line. docs/traces.md describes it for users.
import type { LlmMessage, LlmRequest } from '../../../mock-llm/index.ts'
import type { Note } from '../../events/timeline.ts'
import type { EventInit } from '../../events/types.ts'
import type { Labels } from '../../messages/types.ts'

export const TRACE_FORMAT = 'agent-troupe-trace'
export const TRACE_VERSION = 1
export const TRACE_FILE = 'trace.jsonl'

export interface TraceHeader {
  format: typeof TRACE_FORMAT
  version: number
  /** The process that wrote it. While that runs, no other run of the test replaces the trace. */
  pid?: number
  title: string
  /** The test's file, from the project's root. */
  file?: string
  /** The runner's id of the test, which tells apart tests that have one title. */
  test?: string
  /** 1 for the test's first attempt, and one more for each retry. */
  attempt?: number
  /** Milliseconds since the epoch. A record's `t` counts from here. */
  started: number
  /** Whether the test described its messages. If not, arrows are guesses. */
  described: boolean
}

/** A request, less what it repeats of the request with the index `base`, which the same agent made. */
export interface StoredRequest extends Pick<LlmRequest, 'format' | 'path' | 'model' | 'stream' | 'params' | 'headers'> {
  base?: number
  /** How many of the base's messages come before `added`. */
  keep: number
  added: readonly LlmMessage[]
  /** Absent if it is the base's. So is `tools`. */
  system?: string
  tools?: LlmRequest['tools']
}

type EventFields =
  | Exclude<EventInit, { type: 'llm.request' }>
  | (Omit<Extract<EventInit, { type: 'llm.request' }>, 'request'> & { request: StoredRequest })

/** Lines of the test around `line`. `first` is the number of the first of them. */
export interface SourceLines {
  /** From the project's root. */
  file: string
  line: number
  first: number
  lines: string[]
}

type NoteWithSource = Extract<Note, { type: 'call.start' | 'failure' }>

export type RecordFields =
  | (Exclude<EventFields, { type: 'hook' }> & Labels & { agent: string; direct?: true })
  // A hook has an `outcome` of its own, and is never a message.
  | (Extract<EventFields, { type: 'hook' }> & Omit<Labels, 'outcome'> & { agent: string; direct?: true })
  | Exclude<Note, { direct: true } | NoteWithSource>
  | (NoteWithSource & { source?: SourceLines })

export type TraceStatus = Extract<Note, { type: 'end' }>['status']

/** `seq` grows from record to record. */
export type TraceRecord = RecordFields & { seq: number; t: number }

export type RecordOf<T extends TraceRecord['type']> = Extract<TraceRecord, { type: T }>

export interface Trace {
  header: TraceHeader
  records: TraceRecord[]
  /** `unfinished`: the run was killed or is still going, or the file was cut. */
  status: TraceStatus | 'unfinished'
  /** Says what is missing or was passed over, if anything. */
  notice?: string
}
