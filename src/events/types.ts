import type { LlmOutcome, LlmRequest } from '../../mock-llm/index.ts'

/** The fields of each event type, apart from those that every event has. */
interface EventFields {
  /** `phase` is 1 for an agent's first launch and grows with each. A worker's has its caller's `args` and `cwd`. */
  'process.start': {
    pid: number
    phase: number
    args?: readonly string[]
    cwd?: string
    host?: string
    version?: string
    /** The process comes from an earlier test. */
    kept?: true
  }
  /** `expected` says that the test asked for this exit, or that it is a worker's. `phase` is that of its `process.start`. */
  'process.exit': { code: number | null; signal: string | null; expected: boolean; phase: number }
  /** One line. */
  output: { stream: 'stdout' | 'stderr'; text: string }
  /** A worker's has the `phase` of its launch and, if the turn is a task, `from`: the agent that gave it, or `'test'`. */
  'turn.start': { from?: string; phase?: number }
  'turn.end': { status: TurnStatus; error?: string }
  /** `source` is `'user'` for a prompt. `details` holds what else the host recorded about the source. */
  'message.user': { text: string; source: string; details?: Record<string, unknown> }
  'message.assistant': { text: string }
  'tool.call': { name: string; args: unknown; callId: string }
  'tool.result': { name: string; text: string; isError: boolean; callId: string; details?: unknown; mcp?: McpResult }
  'permission.ask': { id: string; tool: string; details?: unknown }
  'permission.reply': { id: string; allowed: boolean }
  /** The host asks its user: through its question tool, or for the MCP server `server`, which may send the user to `url`. */
  question: { id: string; text: string; fields: Record<string, QuestionField>; server?: string; url?: string }
  'question.reply': { id: string; answer: QuestionAnswer | 'deny' }
  /** A request or a notification between the host and an MCP server. */
  'mcp.message': { server: string; sender: 'host' | 'server'; method: string; params: unknown }
  /** The answer to such a request, which had that `method`. */
  'mcp.answer': { server: string; sender: 'host' | 'server'; method: string; result?: unknown; error?: unknown }
  'mcp.start': { server: string; pid: number }
  /** One line. */
  'mcp.stderr': { server: string; text: string }
  /** `expected` says that the test or the host brought it about. */
  'mcp.exit': { server: string; pid: number; code: number | null; signal: string | null; expected: boolean }
  'llm.request': { index: number; text: string; side?: string; request: LlmRequest }
  'llm.response': { index: number } & LlmOutcome
  /** An error that the host passed over. `text` has the stack or the stderr. It fails the test, unless `allowErrors` matches. */
  error: { source: 'plugin' | 'hook' | 'mcp' | 'helper'; text: string; file?: string }
  /** `address` is `host:port`. `harmless` says that the host is known to try it. */
  'network.refused': { method: string; address: string; url?: string; harmless: boolean }
  /**
   * For a helper process, `agent` is the helper's name and `pids` are those that got the signal.
   * `peer` is the agent whose connection was hit, `file` a path in the scratch home, and `ms` a delay or a jump.
   * `phase` names the launch of an agent that it hit, and `group` marks a kill of its process group.
   */
  fault: { kind: string; phase?: number; group?: boolean; pids?: number[]; peer?: string; file?: string; ms?: number }
  /** An event of the host's own stream, under the host's name for it. */
  native: { name: string; data: unknown }
  /** A hook has run. `args` are those of a function, or else hold the `input`. One from the settings has no `plugin`. */
  hook: { name: string; plugin?: string; args: unknown[] } & Partial<CommandHookRun>
  'scenario.mark': { name: string }
  'scenario.end': { role: string; phase: number; status: 'passed' | 'failed'; error?: string }
}

export interface QuestionField {
  /** As in JSON Schema: `'string'`, `'number'`, `'integer'`, `'boolean'`, or `'array'` for several choices. */
  type: string
  required: boolean
  options?: string[]
}

/** A value for each field of a question. */
export type QuestionAnswer = Record<string, string | number | boolean | readonly string[] | undefined>

/** A question as an adapter reports it. */
export type Question = Omit<EventFields['question'], 'id'> & Origin

/** What an MCP server answered to a call, before the host made its own result of it. */
export interface McpResult {
  /** The text blocks of `content`, each on a line. For a JSON-RPC error, its message. */
  text: string
  isError: boolean
  content: { type: string; text?: string; [field: string]: unknown }[]
  structuredContent?: unknown
}

/** What a hook that is a command was given, and what came of it. */
interface CommandHookRun {
  command: string
  input: Record<string, unknown>
  stdout: string
  stderr: string
  /** `null` if it was killed. */
  code: number | null
  outcome: 'ok' | 'blocked' | 'failed'
}

export type TurnStatus = 'completed' | 'failed' | 'interrupted'

export type EventType = keyof EventFields

interface Origin {
  session?: string
  /** The host's own record. */
  raw?: unknown
}

interface Stamp {
  agent: string
  /** The position on the troupe's timeline or, for an event of `sessionLog()`, in that log. */
  seq: number
  /** Milliseconds since the epoch. */
  time: number
}

/** An event as an adapter reports it, before the timeline stamps it. */
export type EventInit = { [T in EventType]: { type: T } & EventFields[T] & Origin }[EventType]

/** An event of a persisted log, with the host's own time. */
export type LoggedEvent = EventInit & { time: number }

export type TroupeEvent<T extends EventType = EventType> = {
  [K in T]: { type: K } & EventFields[K] & Origin & Stamp
}[T]

interface AsymmetricMatcher {
  asymmetricMatch(value: unknown): boolean
}

// biome-ignore lint/suspicious/noExplicitAny: a predicate over host data names the type that it expects
type Predicate<V> = (value: unknown extends V ? any : V) => boolean

type ValuePattern<V> =
  | Predicate<V>
  | AsymmetricMatcher
  | (unknown extends V
      ?
          | string
          | number
          | boolean
          | null
          | undefined
          | RegExp
          | readonly unknown[]
          | { [key: string]: ValuePattern<unknown> }
      : V extends string
        ? V | RegExp
        : V extends object
          ? { [K in keyof V]?: ValuePattern<V[K]> }
          : V)

type FieldPatterns<E> = { [K in Exclude<keyof E, 'type'>]?: ValuePattern<E[K]> }

/** A string is equal, a RegExp matches, an object is a subset, and a function or an asymmetric matcher decides. */
export type EventPattern =
  | { [T in EventType]: { type: T } & FieldPatterns<TroupeEvent<T>> }[EventType]
  | ({ type?: RegExp | Predicate<EventType> } & FieldPatterns<Origin & Stamp & { text: string; name: string }>)
  | ((event: TroupeEvent) => boolean)

/** The events that a pattern can match. */
export type EventOf<P> = P extends { type: infer T extends EventType } ? TroupeEvent<T> : TroupeEvent
