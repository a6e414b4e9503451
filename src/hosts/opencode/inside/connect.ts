// The part of the scenario plugin that both versions share. It runs inside opencode, on Bun.

import { randomUUID } from 'node:crypto'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { poll } from '../../../base/poll.ts'
import { runPreloads } from '../../../base/preload.ts'
import { connectToDriver } from '../../../scenario/connect.ts'
import type { ToolResult } from '../../../scenario/protocol.ts'
import { textOf } from '../../kit/content.ts'
import type { Json } from '../native.ts'
import { SessionCalls } from './calls.ts'
import type { AdapterMethods, PluginMethods } from './protocol.ts'
import { run } from './run.ts'
import { snapshot } from './snapshot.ts'

interface Call {
  sessionID: string
  agent: string
  messageID: string
  id: string
  signal: AbortSignal
}

export interface ConnectOptions {
  methods: Partial<PluginMethods>
  /** The context that opencode gave to the scenario plugin in the agent's working directory. */
  context(): unknown
  tools(): Promise<Map<string, (args: unknown, call: Call) => Json>>
}

/** Gives a hook that reports each call, with the arguments as they were before the hook changed them. */
export type ReportCalls = (
  plugin: string,
  name: string,
  hook: (...args: Json[]) => unknown,
) => (...args: Json[]) => unknown

export interface AdapterLink {
  reportCalls: ReportCalls
  calls: SessionCalls
  warn(message: string): void
}

/** An error with the frames of its stack that lie in a plugin. */
export function describeError(error: unknown): string {
  const frames = String((error as Error)?.stack).match(/^\s+at .*[\\/].*$/gm) ?? []
  const here = dirname(fileURLToPath(import.meta.url))
  return [String(error), ...frames.filter((frame) => !frame.includes('$bunfs') && !frame.includes(here))].join('\n')
}

export function connectToAdapter({ methods, context, tools }: ConnectOptions): AdapterLink {
  // This runs before any plugin under test is loaded.
  runPreloads()
  let session = ''
  const calls = new SessionCalls()
  const shared: Partial<PluginMethods> = {
    open(id) {
      session = id
    },
    async ping() {},
    finishCalls: (only) => calls.finish(only),
    run,
    // opencode registers a server's tools a moment after it has connected, and no event tells when.
    async waitForTools(names) {
      await poll(() => tools().then((known) => names.every((name) => known.has(name))), { maxPauseMs: 5 })
    },
    async callTool(name, args): Promise<ToolResult> {
      const known = await tools()
      const execute = known.get(name)
      if (!execute)
        return {
          text: `There is no tool '${name}' to call. There are: ${[...known.keys()].join(', ')}.`,
          isError: true,
        }
      const id = randomUUID()
      const { signal } = new AbortController()
      try {
        const result = await execute(args, { sessionID: session, agent: 'build', messageID: `msg_${id}`, id, signal })
        const content = typeof result === 'string' ? result : (result?.content ?? result?.output)
        const said = typeof content === 'string' || result?.content ? textOf(content) : (JSON.stringify(content) ?? '')
        return { text: said, isError: false, details: snapshot(result?.metadata) }
      } catch (error) {
        return { text: (error as Error)?.message ?? String(error), isError: true }
      }
    },
  }
  const driver = connectToDriver<AdapterMethods>({
    methods: { ...shared, ...methods },
    native: () => ({ ctx: context(), session }),
  })
  const reportCalls: ReportCalls =
    (plugin, name, hook) =>
    (...args) => {
      void driver.hook.asEvent({ name, plugin, args: args.map((arg) => snapshot(arg)), session: args[0]?.sessionID })
      const rethrow = (error: unknown): never => {
        // To throw in a tool's or a permission's hook is how a plugin refuses a call, and the result shows it.
        if (/^(tool|permission)\./.test(name)) throw error
        const description = `The plugin ${plugin} threw in its ${name} hook: ${describeError(error)}`
        console.error(description)
        void driver.hookThrew.asEvent({ name, description })
        throw error
      }
      try {
        const result = hook(...args)
        return result instanceof Promise ? result.catch(rethrow) : result
      } catch (error) {
        return rethrow(error)
      }
    }
  return { reportCalls, calls, warn: (message) => void driver.warn.asEvent(message) }
}
