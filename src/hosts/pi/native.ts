// The parts of pi's own types that we use. pi is not a dependency, so they cannot be imported.
import type { Events } from './provider.ts'

export type Block =
  | { type: 'text'; text: string }
  | { type: 'toolCall'; id: string; name: string; arguments: unknown }
  | { type: 'thinking' | 'image' }

export type Content = string | readonly Block[]

export interface AssistantMessage {
  role: 'assistant'
  content: readonly Block[]
  stopReason: string
  errorMessage?: string
}

interface CustomMessage {
  customType: string
  content: Content
  details?: unknown
}

export type PiMessage =
  | AssistantMessage
  | { role: 'user' | 'system'; content: Content }
  | ({ role: 'custom' } & CustomMessage)
  | { role: 'toolResult'; toolName: string; toolCallId: string; content: Content; details?: unknown; isError: boolean }

/** A line of a session file. */
export type PiEntry = { timestamp: string } & (
  | { type: 'message'; message: PiMessage }
  | ({ type: 'custom_message' } & CustomMessage)
  | { type: 'session' | 'custom' }
)

/** A line that pi prints in RPC mode. */
export type PiLine =
  | { type: 'response'; id?: string; success: boolean; error?: string; data?: unknown }
  | { type: 'agent_start' | 'turn_start' | 'auto_retry_start' }
  | { type: 'agent_settled'; aborted?: boolean }
  | { type: 'compaction_end'; willRetry?: boolean }
  | { type: 'message_end'; message: PiMessage }
  | { type: 'entry_appended'; entry: PiEntry }
  | { type: 'extension_ui_request'; method: string; statusKey?: string; statusText?: string }

export interface DialogOptions {
  signal?: AbortSignal
  timeout?: number
}

export interface PiUi {
  confirm(title: string, message: string, options?: DialogOptions): Promise<boolean>
  select(title: string, options: string[]): Promise<string | undefined>
  input(title: string): Promise<string | undefined>
  editor(title: string): Promise<string | undefined>
  setStatus(key: string, text: string): void
}

interface Bindings {
  mode?: string
  uiContext: PiUi
  onError(error: { extensionPath: string; event: string; error: string; stack?: string }): void
}

/** pi's `AgentSession`. */
export interface PiSession {
  settingsManager: { getCompactionSettings(): { keepRecentTokens: number }; applyOverrides(settings: object): void }
  compact(): Promise<unknown>
  sessionId: string
  isIdle: boolean
  agent: { state: { messages: unknown[]; tools: { name: string }[] }; beforeToolCall: unknown; afterToolCall: unknown }
  bindExtensions(bindings: Bindings): Promise<void>
  prompt(...args: unknown[]): Promise<void>
  waitForIdle(): Promise<void>
  clearQueue(): unknown
  abort(): Promise<void>
}

/** pi's `ExtensionAPI`. */
export interface PiExtensionApi {
  events: Events
  on(event: string, handler: (event: { toolCallId: string; toolName: string }) => void): void
  on(
    event: 'before_provider_headers',
    handler: (event: { headers: object }, context: { sessionManager: { getSessionId(): string } }) => void,
  ): void
  registerProvider(id: string, config: object): void
  registerMcpServer(name: string, config: unknown): void
}

/** What only pi's own module loader can import. */
export interface PiModules {
  AgentSession: { prototype: PiSession }
  ExtensionRunner: {
    prototype: { emitError(failure: { extensionPath: string; event: string; error: string; stack?: string }): void }
  }
  DefaultResourceLoader: {
    prototype: { getAgentsFiles(): { agentsFiles: { path: string }[] }; reload(...args: unknown[]): Promise<void> }
  }
  runToolCall(
    call: Block,
    options: object,
  ): Promise<{ result: { content?: Content; details?: unknown }; isError: boolean }>
}

/** What a scenario module gets as `native`. Cast each to pi's own type for the rest of it. */
export interface PiNative {
  pi: PiExtensionApi
  session: PiSession
}
