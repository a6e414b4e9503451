// The scenario plugin: runs inside pi, and does what its RPC mode has no command for.
import { randomUUID } from 'node:crypto'
import { homedir } from 'node:os'
import { dirname, sep } from 'node:path'
import { connectToDriver } from '../../scenario/connect.ts'
import type { ToolResult } from '../../scenario/protocol.ts'
import { textOf } from '../kit/content.ts'
import { childAgentsEnded, watchChildAgents } from './child-processes.ts'
import { Dialogs, type PiDialog, report } from './dialogs.ts'
import { watchExtensionErrors } from './extension-errors.ts'
import type { Block, PiExtensionApi, PiModules, PiNative, PiSession } from './native.ts'
import { noteRegistered, PROVIDER, providerConfig, registerMcpServers, registerRealProvider } from './provider.ts'
import { SessionGap } from './session-gap.ts'

export interface PluginMethods {
  callTool(name: string, args: unknown): Promise<ToolResult>
  idle(): Promise<void>
  childAgentsEnded(): Promise<void>
  interrupt(): Promise<void>
  compact(): Promise<void>
  gap(step: 'expect' | 'reached' | 'end'): Promise<void>
  answerPermission(id: string, allowed: boolean): Promise<void>
}

export interface AdapterMethods {
  answerDialog(dialog: PiDialog): Promise<string | undefined>
}

const dialogs = new Dialogs()
const gap = new SessionGap()
/** pi still counts as idle while its input hooks look at a prompt. */
const prompts = new Set<Promise<void>>()
let modules: PiModules | undefined
let pi: PiExtensionApi
let session: PiSession

const methods: PluginMethods = {
  async callTool(name, args) {
    const id = randomUUID()
    const call: Block = { type: 'toolCall', id, name, arguments: args }
    const { state, beforeToolCall, afterToolCall } = session.agent
    const { messages, tools } = state
    const assistantMessage = { role: 'assistant', content: [call], stopReason: 'toolUse' }
    const { signal } = new AbortController()
    const options = { tools, assistantMessage, context: { messages, tools }, beforeToolCall, afterToolCall, signal }
    dialogs.tools.set(id, name)
    const running = (modules as PiModules).runToolCall(call, options)
    const { result, isError } = await running.finally(() => dialogs.tools.delete(id))
    return { text: textOf(result.content), isError, details: result.details }
  },
  async idle() {
    while (prompts.size > 0 || !session.isIdle) await Promise.allSettled([...prompts, session.waitForIdle()])
  },
  childAgentsEnded,
  async interrupt() {
    // Escape clears the queue too in pi's terminal. A message left there would become part of the next turn.
    session.clearQueue()
    const aborted = session.abort()
    dialogs.denyAll()
    await aborted
  },
  // pi keeps the last 20,000 tokens as they are, and refuses a conversation that has no more, as a test's rarely does.
  async compact() {
    const { settingsManager: settings } = session
    const { keepRecentTokens } = settings.getCompactionSettings()
    settings.applyOverrides({ compaction: { keepRecentTokens: 1 } })
    await session.compact().finally(() => settings.applyOverrides({ compaction: { keepRecentTokens } }))
  },
  gap: async (step) => gap[step](),
  answerPermission: async (id, allowed) => dialogs.answer(id, allowed),
}
const driver = connectToDriver<AdapterMethods>({ methods, native: (): PiNative => ({ pi, session }) })

/** pi calls this again for each reload and each new session. */
export function attach(api: PiExtensionApi, given: PiModules): void {
  if (!modules) {
    watchChildAgents()
    watchExtensionErrors(given)
    watchSessions(given.AgentSession.prototype)
    gap.watch(given.DefaultResourceLoader.prototype)
    ignoreInstructionsAboveHome(given.DefaultResourceLoader.prototype)
  }
  modules = given
  pi = api
  pi.registerProvider(PROVIDER, providerConfig())
  registerMcpServers(pi)
  registerRealProvider(pi)
  noteRegistered(pi.events)
  pi.on('tool_execution_start', ({ toolCallId, toolName }) => void dialogs.tools.set(toolCallId, toolName))
  pi.on('tool_execution_end', ({ toolCallId }) => void dialogs.tools.delete(toolCallId))
}

// pi never hands the session to an extension, so it is captured from calls of these methods.
function watchSessions(prototype: PiSession): void {
  const { bindExtensions, prompt } = prototype
  prototype.bindExtensions = async function (this: PiSession, bindings) {
    // An extension may run sessions of its own.
    if (bindings.mode !== 'rpc') return bindExtensions.call(this, bindings)
    session = this
    report(bindings.uiContext, { type: 'session', id: this.sessionId })
    await bindExtensions.call(this, {
      ...bindings,
      uiContext: dialogs.wrap(bindings.uiContext, (dialog) => driver.answerDialog(dialog)),
      onError(failure) {
        console.error(`The extension ${failure.extensionPath} failed in ${failure.event}: ${failure.error}`)
        bindings.onError(failure)
      },
    })
    if (!dialogs.canBeAnswered) acceptAnswersUntilStopped()
  }
  prototype.prompt = function (this: PiSession, ...args) {
    const running = prompt.apply(this, args)
    if (this !== session) return running
    prompts.add(running)
    return running.finally(() => prompts.delete(running))
  }
}

// pi collects AGENTS.md from every folder up to the root, past any `.git`.
function ignoreInstructionsAboveHome(prototype: PiModules['DefaultResourceLoader']['prototype']): void {
  const { getAgentsFiles } = prototype
  const isAboveHome = (file: string): boolean => {
    const dir = dirname(file)
    return homedir().startsWith(dir.endsWith(sep) ? dir : dir + sep)
  }
  prototype.getAgentsFiles = function () {
    return { agentsFiles: getAgentsFiles.call(this).agentsFiles.filter(({ path }) => !isAboveHome(path)) }
  }
}

function acceptAnswersUntilStopped(): void {
  dialogs.canBeAnswered = true
  process.once('SIGTERM', () => {
    dialogs.canBeAnswered = false
    dialogs.denyAll()
  })
}
