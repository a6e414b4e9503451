// The part of the scenario plugin that both versions share. It runs inside opencode, on Bun.

import { randomUUID } from 'node:crypto'
import { poll } from '../../../base/poll.ts'
import { runPreloads } from '../../../base/preload.ts'
import { connectToDriver } from '../../../scenario/connect.ts'
import type { ToolResult } from '../../../scenario/protocol.ts'
import { textOf } from '../../kit/content.ts'
import type { Json } from '../native.ts'
import { SessionCalls } from './calls.ts'
import { describeError, reportError, watched, watchUncaughtErrors } from './errors.ts'
import { type AdapterMethods, IS_WORKER, type PluginMethods } from './protocol.ts'
import { run } from './run.ts'
import { marked } from './running-hooks.ts'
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
  /** Whether a plugin that fails to load makes `spawn()` reject, which needs no other report. */
  isBooting(): boolean
}

/** To throw in one of these is how a plugin refuses a tool call or its result, and the call's result shows that. */
const REFUSES_CALL = /^(tool\.execute|permission|shell\.create)\./
/** To throw in one of these refuses a prompt or a command, and its sender gets an error. */
const REFUSES_REQUEST = /^(chat\.message|session\.prompt|command\.execute\.before)$/

export const isWorker: boolean = process.env[IS_WORKER] !== undefined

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
  const options = { methods: { ...shared, ...methods }, native: () => ({ ctx: context(), session }) }
  const driver = isWorker ? undefined : connectToDriver<AdapterMethods>(options)
  watchUncaughtErrors()

  function onHookError(plugin: string, name: string, error: unknown): void {
    if (REFUSES_CALL.test(name)) return
    const what = `The plugin ${plugin} threw in its ${name} hook.`
    if (driver) console.error(`${what}\n${describeError(error)}`)
    if (driver && REFUSES_REQUEST.test(name)) void driver.hookRefused.asEvent(`${what}\n${describeError(error)}`)
    else reportError(what, error)
  }
  const reportCalls: ReportCalls = (plugin, name, hook) => {
    const run = watched(isWorker ? marked(hook) : hook, (error) => onHookError(plugin, name, error))
    return (...args) => {
      void driver?.hook.asEvent({ name, plugin, args: args.map((arg) => snapshot(arg)), session: args[0]?.sessionID })
      return run(...args)
    }
  }
  return {
    reportCalls,
    calls,
    warn: (message) => void driver?.warn.asEvent(message),
    isBooting: () => !isWorker && session === '',
  }
}
