import type { LlmToolCall } from '../../conversation/request.ts'

/** A reply as a client understood it. */
interface Seen {
  text: string
  reasoning: string
  toolCalls: LlmToolCall[]
  /** In the client's own words. */
  finish: unknown
  usage: [input: number | undefined, output: number | undefined]
}

interface CallOptions {
  signal?: AbortSignal
  onText?(delta: string): void
}

/** One conversation, with the system prompt `SYSTEM` and the tool `read`. It keeps the history as its client gave it. */
interface Conversation {
  /** Sends a prompt, or a result for each of some calls. */
  send(input: string | readonly LlmToolCall[], options?: CallOptions): Promise<Seen>
}

interface ClientOptions {
  url: string
  stream: boolean
  maxRetries: number
}

export interface Driver {
  name: string
  format: string
  /** The client's words for each finish reason. */
  finishes: { stop: string; toolCalls: string; length: string }
  open(options: ClientOptions): Conversation
}

export const KEY = 'sk-secret'
export const SYSTEM = 'Be brief.'
export const READ = { name: 'read', description: 'Reads a file' }
export const SCHEMA = { type: 'object' } as const

export function resultOf({ id }: LlmToolCall): string {
  return `result of ${id}`
}
