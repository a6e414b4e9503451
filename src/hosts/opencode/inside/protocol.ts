import type { ToolResult } from '../../../scenario/protocol.ts'

export const SCENARIO_PLUGIN = 'troupe-scenario'
/** Names the kind of a model request that is not part of a turn. */
export const SIDE_HEADER = 'x-troupe-side'
/** Starts the token in an event that the adapter sends through the server's stream, to learn that it has caught up. */
export const SYNC_TOKEN_PREFIX = 'troupe-mark-'
/** Is set if the catalogue of models is left out, and the test has not said whether it needs it. */
export const CATALOGUE_GUESSED = 'TROUPE_OPENCODE_NO_CATALOGUE'

/** Is set in a worker, which loads the plugins as an agent does, but has no scenario plugin. It names a file for running-hooks.ts. */
export const IS_WORKER = 'TROUPE_OPENCODE_WORKER'

export interface PluginSpec {
  path: string
  url: string
  config?: unknown
}

export interface PluginStatus {
  id: string
  source: { path: string }
  state: { status: 'active' | 'failed'; error?: string }
}

export interface RunOutput {
  stdout: string
  stderr: string
  exitCode: number | null
}

export interface PluginMethods {
  open(session: string): void
  ping(): Promise<void>
  /**
   * Waits for the calls that plugins are making on sessions, and resolves with how many they had begun so far. A call
   * about another session than `only` is left out.
   */
  finishCalls(only?: string): Promise<number>
  callTool(name: string, args: unknown): Promise<ToolResult>
  /** Resolves when `callTool` knows all of these. */
  waitForTools(names: string[]): Promise<void>
  run(args: string[], input: string): Promise<RunOutput>
  /** v2 only. */
  publishToken(token: string): Promise<void>
  /** v1 only. */
  plugins(): Promise<PluginStatus[]>
}

export interface AdapterMethods {
  hook(call: { name: string; plugin: string; args: unknown[]; session?: string }): void
  /** A hook has refused a prompt or a command. `text` names the plugin and the hook, and has the stack. */
  hookRefused(text: string): void
  warn(message: string): void
}
