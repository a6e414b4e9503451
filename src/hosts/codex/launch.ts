import { tailJsonLines } from '../../base/tail.ts'
import type { ConnectionFor, LaunchContext } from '../../core/host.ts'
import type { ToolResult } from '../../scenario/protocol.ts'
import { locate } from '../install/program.ts'
import { createConditions } from '../kit/conditions.ts'
import { contentText, findPlugins } from '../kit/extensions.ts'
import { refuseFailedServers, type WithMcp } from '../kit/mcp/index.ts'
import { sessionScope } from '../kit/session-scope.ts'
import { toApproval, toolPrefix } from './approvals.ts'
import { type CodexOptions, codexHome, writeConfig } from './config.ts'
import { checkHome } from './home.ts'
import { codexLayout } from './layout.ts'
import { relayInstalledServers, stopCodex } from './mcp.ts'
import { installPlugins, trustHooks } from './plugins.ts'
import { codexProgram } from './program.ts'
import { toQuestion } from './questions.ts'
import { type CodexRecord, createMapper } from './records.ts'
import { chooseSandbox } from './sandbox.ts'
import { type AppServer, type Message, startServer } from './server.ts'
import { followSubagents, type Subagents } from './subagents.ts'

export const UNSUPPORTED = { scenario: 'Codex is a native program that loads no JavaScript' }

export interface CodexApi {
  /** Sends any request of the app-server's protocol, and resolves with its result. */
  request(method: string, params?: object): Promise<unknown>
}

type CodexConnection = ConnectionFor<CodexApi, typeof UNSUPPORTED>

interface Thread {
  id: string
  path: string
}

/**
 * Starts Codex, and resolves with the function that opens its thread.
 * Session events come from the log as Codex writes it: its notifications leave out what a tool call was given.
 */
export async function boot(
  context: WithMcp,
  options: CodexOptions,
  isAhead: boolean,
): Promise<(session?: string) => Promise<CodexConnection>> {
  const bin = locate(codexProgram, options).path
  const plugins = findPlugins(context, options.plugins, codexLayout)
  checkHome(context, options)
  const sandbox = await chooseSandbox(context, bin, options)
  // Codex adds its plugins and trusted hooks to the file, and the launch before a prebooted one still reads it.
  if (!isAhead) await writeConfig(context, options, sandbox.config)

  const { until, check } = createConditions()
  /** The thread of each turn that has not ended. */
  const running = new Map<string, string | undefined>()
  const started = new Set<string | undefined>()
  const ended = new Set<string>()
  const mcp = new Map<string, Message['params']>()
  const asks = new Map<string, (allowed: boolean) => void>()
  let subagents: Subagents | undefined
  let threadId = ''
  /** The latest turn of the main thread that has ended. */
  let lastTurn: Message['params']['turn']
  let catchUp = (): void => {}

  function begin(turn: string, session?: string): void {
    if (!ended.has(turn)) running.set(turn, session)
  }

  function end(turn: string): void {
    ended.add(turn)
    running.delete(turn)
    check()
  }

  function onRequest(message: Message): void {
    const asked = toQuestion(message)
    if (asked) {
      const question = { ...asked.question, session: message.params.threadId, raw: message }
      context.ask(question, (fields) => server.send({ id: message.id, result: asked.answer(fields) }))
      return
    }
    const approval = toApproval(message)
    if (!approval) {
      server.send({ id: message.id, error: { code: -32601, message: `The test has no answer to ${message.method}` } })
      return
    }
    const id = `${context.phase}-${message.id}`
    const session = message.params.threadId
    asks.set(id, (allowed) => {
      server.send({ id: message.id, result: approval.answer(allowed) })
      context.emit({ type: 'permission.reply', id, allowed, session })
    })
    context.emit({ type: 'permission.ask', id, tool: approval.tool, details: message.params, session, raw: message })
  }

  function onMessage(message: Message): void {
    const { method, params = {} } = message
    if (/delta$/i.test(method)) return
    catchUp()
    subagents?.catchUp()
    context.emit({ type: 'native', name: method, data: params, session: params.threadId })
    if (message.id !== undefined) onRequest(message)
    if (method === 'mcpServer/startupStatus/updated') mcp.set(params.name as string, params)
    if (method === 'turn/started') started.add(params.turn?.id)
    if (method === 'turn/started' && params.turn) begin(params.turn.id, params.threadId)
    if (method === 'turn/completed' && params.threadId === threadId) lastTurn = params.turn
    subagents?.onMessage(message)
    check()
  }

  const server = await startServer(context, sandbox.commandLine, onMessage)
  const scope = sessionScope(context)

  async function openSession(resumed?: string, source?: 'clear'): Promise<CodexConnection> {
    const thread = await openThread(server, context, resumed, source)
    threadId = thread.id
    const isRunningIn = (id: string): boolean => [...running.values()].includes(id)
    subagents = followSubagents({ ...context, defer: scope.defer }, threadId, { end, isRunningIn })
    const map = createMapper(threadId)
    catchUp = tailJsonLines<CodexRecord>(scope, thread.path, (record) => {
      for (const event of map(record)) {
        context.emit(event)
        if (event.type === 'turn.end') end(record.payload?.turn_id as string)
      }
    })

    // Codex answers this once all MCP servers of the thread, including those of plugins, have started or failed.
    if (plugins.length > 0) await server.call('mcpServerStatus/list', { threadId, detail: 'toolsAndAuthOnly' })
    await until(() => [...mcp.values()].every(({ status }) => status !== 'starting'))
    const failures = [...mcp.values()].flatMap(({ name, status, error }) =>
      status === 'failed' ? `${name}: ${error}` : [],
    )
    refuseFailedServers(failures)
    return connection
  }

  const mainTurn = (): string | undefined => [...running].find(([, session]) => session === threadId)?.[0]
  let hasHooks = false
  async function closeSession(): Promise<void> {
    scope.close()
    catchUp = () => {}
    subagents = undefined
    await context.mcp.stopServers('seen')
    // This also ends the thread's children.
    await server.call('thread/archive', { threadId })
    mcp.clear()
  }

  let accepted: Promise<unknown> = Promise.resolve()
  const connection: CodexConnection = {
    get session() {
      return threadId
    },
    async prompt(text) {
      const starting = server
        .call<{ turn: { id: string } }>('turn/start', { threadId, input: [{ type: 'text', text }] })
        .then(({ turn }) => begin(turn.id, threadId))
      accepted = Promise.allSettled([accepted, starting])
      await starting
    },
    async idle(sessions) {
      await accepted
      await until(() =>
        sessions === 'all' ? running.size === 0 && !subagents?.isAboutToStart() : mainTurn() === undefined,
      )
    },
    async sync() {
      catchUp()
      subagents?.catchUp()
    },
    async interrupt() {
      await accepted
      const turnId = mainTurn()
      if (turnId === undefined) return
      // Codex refuses an interrupt before the turn has started, and when the turn has just ended by itself.
      await until(() => started.has(turnId) || ended.has(turnId))
      await server.call('turn/interrupt', { threadId, turnId }).catch(() => until(() => ended.has(turnId)))
    },
    callTool: (name, args) =>
      callTool(server, { threadId, servers: [...mcp.keys()] }, name, args, context.mcp.findTool(name)),
    answerPermission: async (id, allowed) => asks.get(id)?.(allowed),
    api: { request: server.call },
    askToStop: (isTestOver) =>
      void stopCodex(server, context.mcp, { isIdle: running.size === 0, hasHooks, isTestOver }),
    async compact() {
      const earlier = new Set(ended)
      await server.call('thread/compact/start', { threadId })
      await until(() => lastTurn !== undefined && !earlier.has(lastTurn.id))
      await connection.idle('main')
      if (lastTurn?.status !== 'completed')
        throw new Error(`Codex did not compact. ${lastTurn?.error?.message ?? 'A hook may have stopped it.'}`)
    },
    async clear() {
      await closeSession()
      await openSession(undefined, 'clear')
    },
    async closeSessions() {
      await closeSession()
      return () => openSession()
    },
  }
  return async (session) => {
    if (isAhead) await writeConfig(context, options, sandbox)
    await installPlugins(server, context, plugins)
    relayInstalledServers(context, codexHome(context))
    hasHooks = await trustHooks(server, context)
    return openSession(session)
  }
}

async function openThread(
  server: AppServer,
  context: LaunchContext,
  threadId?: string,
  sessionStartSource?: 'clear',
): Promise<Thread> {
  const { cwd } = context
  if (threadId !== undefined) {
    return (await server.call<{ thread: Thread }>('thread/resume', { threadId, cwd, excludeTurns: true })).thread
  }
  const { thread } = await server.call<{ thread: Thread }>('thread/start', { cwd, sessionStartSource })
  // Naming the thread makes Codex write its log, without which a restart before the first turn could not resume the thread.
  await server.call('thread/name/set', { threadId: thread.id, name: context.name })
  return thread
}

async function callTool(
  appServer: AppServer,
  { threadId, servers }: { threadId: string; servers: string[] },
  name: string,
  args: unknown,
  listed?: { server: string; tool: string },
): Promise<ToolResult> {
  const server = listed?.server ?? servers.find((each) => name.startsWith(toolPrefix(each)))
  if (server === undefined) {
    const known = servers.map((each) => `${toolPrefix(each)}<tool>`).join(', ') || 'it has no MCP server'
    throw new Error(`Codex only calls MCP tools directly (${known}). For '${name}', script a toolCall().`)
  }
  const tool = listed?.tool ?? name.slice(toolPrefix(server).length)
  const { content, isError, structuredContent } = await appServer.call<{
    content: { text?: string }[]
    isError?: boolean
    structuredContent?: unknown
  }>('mcpServer/tool/call', { threadId, server, tool, arguments: args })
  return { text: contentText(content), isError: isError === true, details: structuredContent ?? undefined }
}
