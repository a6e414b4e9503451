// The parts of dsh that the adapter uses. dsh is no dependency of ours, so its own types are out of reach.

export interface Block {
  type: string
  text?: string
}

interface RecordData {
  'turn/start': { turn: number }
  'turn/end': { reason: { kind: string; error?: { message: string; code?: string } } }
  'user/message': { content: Block[]; source: { kind: string } }
  'assistant/message': { message: { content: Block[] } }
  'tool/call': { callId: string; name: string; arguments: string }
  'tool/result': { message: { content: { toolCallId: string; content: Block[]; isError?: boolean }[] } }
  'approval/asked': { id: string; toolName: string; callId?: string; reason?: string }
  'approval/decided': { id: string; outcome: string }
}

/** A line of a session log. Types that the adapter does not map are left out here. */
export type DshRecord = {
  [T in keyof RecordData]: { type: T; seq: number; time: number; data: RecordData[T] }
}[keyof RecordData]

interface DshSession {
  id: string
  events: readonly DshRecord[]
}

export interface DshAgent {
  session: DshSession
  followup(message: object): void
  cancel(cause: { kind: string }, options?: { keepInbox: boolean }): void
  whenIdle(): Promise<void>
}

export interface AgentHandle {
  agent: DshAgent
  dispose(): Promise<void>
}

interface LoaderEntry {
  disabled?: boolean
  options: { id: string; name: string }
  fiber?: { state: number }
}

export interface LogMessage {
  type: string
  name: string
  args: unknown[]
  fiber?: WeakRef<{ entry?: LoaderEntry; state: number }>
}

export interface DshTool {
  name: string
  description: string
  parameters: object
}

export interface DshSkill {
  name: string
  description: string
  source: string
  resourceBase?: { kind: string; path?: string }
  invocation?: { userInvocable: boolean }
}

export interface DshCommand {
  name: string
  description: string
}

interface Commands {
  list(agent: DshAgent): readonly DshCommand[]
  execute(
    agent: DshAgent,
    line: string,
    images: [],
    signal: AbortSignal,
  ): Promise<{ result: { kind: string; text?: string } } | undefined>
}

export interface BrowserModule {
  /** The package's name. */
  id: string
  /** Where its script is served, from the root of the server. */
  url: string
}

/** The Cordis context that a dsh plugin gets. */
interface QuestionProvider {
  ask(request: {
    questions: { id: string; question: string; options?: { label: string }[] }[]
    agent?: DshAgent
    signal?: AbortSignal
  }): Promise<object>
}

export interface DshContext {
  fiber: { state: number }
  agents: {
    create(options: object): Promise<AgentHandle>
    resume(options: object): Promise<AgentHandle>
    list(): DshAgent[]
  }
  logger: {
    buffer: LogMessage[]
    exporters: Map<unknown, { levels: { default: number }; export(message: LogMessage): void }>
  }
  events: { dispatch(type: string, args: unknown[]): ((...args: unknown[]) => unknown)[] }
  agentDefaultModel: { currentSelection(): { provider: string; model: string } }
  sessions: { flush(session: DshSession): Promise<void> }
  tools: {
    execute(call: object): Promise<{ isError: boolean; content: Block[]; value?: unknown; error?: unknown }>
    register(tool: object): () => void
    schemas(agent: DshAgent): DshTool[]
  }
  get(name: 'loader'): {
    await(): Promise<void>
    entries(): Iterable<LoaderEntry>
    import(name: string): Promise<unknown>
  }
  get(name: 'commands'): Commands | undefined
  get(name: 'compaction'): { compactNow(agent: DshAgent, signal: AbortSignal): Promise<object | null> } | undefined
  get(name: 'skills'): { list(options: { cwd: string }): Promise<DshSkill[]> } | undefined
  get(name: 'userQuestions'): { provider?: object; registerProvider(provider: QuestionProvider): void } | undefined
  get(name: 'webServer'): { port: number } | undefined
  get(name: 'clientModules'): { graph(): { entries: BrowserModule[] } } | undefined
  get(name: string): unknown
  on(name: 'session/event', listener: (session: DshSession, record: DshRecord) => void): () => void
  on(
    name: 'approval/request',
    listener: (
      request: { agent: DshAgent; toolName: string; callId?: string },
      next: () => Promise<string>,
    ) => Promise<string>,
  ): () => void
  provide(name: string, service: unknown): void
  effect(start: () => () => unknown): void
}

/** What a scenario module gets as `native`. */
export interface DshNative {
  ctx: DshContext
  agent: DshAgent
}
