// Qwen Code began as a fork of Gemini CLI. They still share their flags, and the form of their settings and extensions.

import type { CommandLineRules, HostAdapter, LaunchContext, LoggedEvent, WorkerAdapter } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'
import type { AcpAgent, OpenedSession } from '../acp/launch.ts'
import type { Program } from '../install/program.ts'
import type { ExtensionOptions, PluginFolder } from '../kit/extensions.ts'
import type { HookRules } from '../kit/hooks/judge.ts'
import type { McpClientTraits, WithMcp } from '../kit/mcp/index.ts'
import type { Declared } from '../kit/parts/declared.ts'
import type { Listed, PartsAdapter } from '../kit/parts/index.ts'
import type { Layout } from '../kit/parts/layout.ts'
import type { Tuning } from '../kit/tuning/node-tuning.ts'

export interface FamilyOptions extends ExtensionOptions {
  /** Keys of `settings.json`. They are merged over ours, and arrays are joined. */
  settings?: Readonly<Record<string, unknown>>
  /** More arguments for its command line. */
  args?: readonly string[]
}

/** What a launch was given, for the check that all of it has loaded. */
export interface Boot extends Pick<LaunchContext, 'warn' | 'cwd' | 'home'> {
  /** The folder with `settings.json`. */
  configDir: string
  extensions: readonly PluginFolder[]
  hooks: FamilyOptions['hooks']
  /** A runner takes the prompts, and not ACP. */
  hasRunner: boolean
}

export interface FamilyParts extends Pick<PartsAdapter, 'complaints' | 'keepsText' | 'whyNoClear'> {
  plugins: readonly Declared[]
  list(session: string): Promise<Listed[]>
  /** What a user types to run a command or a skill. Throws if that does not work under ACP. */
  toPrompt(part: Listed & { id: string }, args: string): string
}

/** All that sets one of the two hosts apart. */
export interface FamilyMember
  extends Pick<HostAdapter, 'llm' | 'live' | 'harmlessAddresses'>,
    Pick<AcpAgent, 'readResult' | 'sendsNotices' | 'flushLog' | 'compaction' | 'clearing'> {
  program: Program
  /** The variable that gives each agent a folder of its own. */
  homeVariable: string
  /** The variable of `env()` with which it trusts every folder, if it would otherwise ask. */
  trustVariable?: string
  /** The variables that name the machine's own settings files. */
  systemVariables: readonly string[]
  /** The folder with `settings.json`, from the agent's. */
  configFolder: string
  /** The folder with the session logs, from the one with `settings.json`. */
  logFolder: string
  settings: object
  layout: Layout
  /** The options with which it loads those skills. `dir` is an empty folder for that. */
  withSkills(options: FamilyOptions, skills: readonly Declared[], dir: string): FamilyOptions
  hookRules: HookRules
  /** A script that runs each prompt in a process of its own. It gets the folder of the logs, then the command line. */
  runner?: string
  /** A speed-up of its own, for the script `bin`. */
  tune?(bin: string): Promise<Tuning>
  env(llmUrl: string, configDir: string): Env
  mcpTool(server: string, tool: string): string
  mcpClient: McpClientTraits
  readLog(logDir: string, session: string): Promise<LoggedEvent[]>
  /** For `reuse`. Rejects if the next session would not be as in a fresh process. */
  endSession(session: OpenedSession, context: WithMcp, configDir: string): Promise<void>
  checkBoot(session: OpenedSession, boot: Boot): Promise<FamilyParts>
  /** The first arguments with which it starts no task. */
  worker: CommandLineRules & Pick<WorkerAdapter, 'finalTools'>
  /** What a worker needs so that its model requests name its session. Nothing if they cannot. */
  nameSession(args: readonly string[], env: Env): { args?: string[]; env?: Env } | undefined
}
