import type { SessionNotification } from '@agentclientprotocol/sdk'
import type { Connection, ConnectionFor } from '../../core/host.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { Invocation } from '../kit/any-program.ts'
import { textOf } from '../kit/content.ts'
import type { WithMcp } from '../kit/mcp/index.ts'
import { naming, startClient } from './client.ts'
import { expectServersToEnd, refuseBootFiles } from './closing.ts'
import { PermissionAsks } from './permissions.ts'
import { PromptQueue } from './prompts.ts'
import { markSessionUnused, markSessionUsed, shakeHands } from './session.ts'
import { nameIn } from './tool-calls.ts'
import { type Quirks, SessionTracker } from './tracker.ts'

export const UNSUPPORTED = { scenario: 'no code of ours runs in it' }

export interface AcpApi {
  /** Sends any ACP request, and resolves with its result. */
  request(method: string, params?: object): Promise<unknown>
}

/** A session that the test does not have yet. What is done with it here leaves no events. */
export interface OpenedSession extends AcpApi {
  sessionId: string
  /** Sends a slash command, and resolves with what the agent says. */
  command(text: string): Promise<string>
}

export interface AcpAgent extends Invocation, Quirks {
  authMethod?: string
  /** Rejects if the agent runs on without something that it was given. */
  checkBoot?(session: OpenedSession): Promise<void>
  /** Its command that compacts, and how to tell from what it then says that it has. */
  compaction?: { command: string; hasWorked(said: string): boolean }
  /** Its command for a new session, under its names, and how to learn that session's id. ACP goes on with the old one. */
  clearing?: { commands: readonly string[]; readSession(session: OpenedSession): Promise<string> }
  /** Makes it write out its log. */
  flushLog?(session: OpenedSession): Promise<unknown>
  /** For `reuse`, in place of `session/close`. Rejects if the next session would not be as in a fresh process. */
  endSession?(session: OpenedSession): Promise<void>
  /** For `reuse`: runs before the session of each further test is opened. */
  prepareAgain?(): Promise<void>
}

type AcpConnection = Omit<ConnectionFor<AcpApi, typeof UNSUPPORTED>, 'compact'> & Pick<Connection, 'compact'>

/** Starts the agent, and resolves with the function that opens its session. */
export async function boot(context: WithMcp, given: AcpAgent): Promise<(earlier?: string) => Promise<AcpConnection>> {
  const asks = new PermissionAsks(context)
  let tracker: SessionTracker | undefined
  let session: string | undefined
  /** The agent is loading a session, and replays its history. */
  let isReplaying = false
  /** A command of ours runs. */
  let isAside = false
  /** The messages and tool calls that have come before the boot was over. */
  const early: SessionNotification[] = []

  function onUpdate({ sessionId, update }: SessionNotification): void {
    const { sessionUpdate: name } = update
    if ((!tracker || isAside) && /_chunk$|^tool_call/.test(name))
      return void (isReplaying || early.push({ sessionId, update }))
    if (sessionId === session) tracker?.onUpdate(update)
    context.emit({
      type: 'native',
      name,
      data: update,
      session: (sessionId === session && tracker?.session) || sessionId,
    })
  }

  function takeUpdate(params: unknown): void {
    try {
      onUpdate(params as SessionNotification)
    } catch {
      context.warn(`It sent a session/update that ACP does not allow: ${JSON.stringify(params)?.slice(0, 200)}`)
    }
  }

  const client = await startClient(context, given, {
    onNotification(method, params) {
      if (method === 'session/update') takeUpdate(params)
      else context.emit({ type: 'native', name: method, data: params })
    },
    onAnswer() {
      isReplaying = false
    },
    onPermissionRequest(request) {
      const { toolCall, sessionId } = request
      const call = sessionId === session ? tracker?.onToolUpdate(toolCall) : undefined
      return asks.ask(request, call ?? { name: nameIn(toolCall), args: toolCall.rawInput, session: sessionId })
    },
  })
  const { agent } = client
  const request: AcpApi['request'] = (method, params = {}) => naming(method, agent.request(method, params))
  const { openSession, closeSessions } = await shakeHands(context, agent, given.authMethod)
  let onEvent: ((event: TroupeEvent) => void) | undefined
  context.subscribe((event) => onEvent?.(event))
  /** The sessions of earlier tests. */
  const former = new Set<string>()

  async function reopen(): Promise<AcpConnection> {
    // Until now, a word from the closed session would have shown that the agent was not at rest.
    tracker = session = onEvent = undefined
    await given.prepareAgain?.()
    return open()
  }

  async function open(earlier?: string): Promise<AcpConnection> {
    isReplaying = earlier !== undefined
    early.length = 0
    const sessionId = await openSession(earlier)
    if (former.has(sessionId))
      throw new Error(`Its new session has the id of an earlier test's, '${sessionId}'. \`reuse\` needs a new id.`)
    const opened: OpenedSession = {
      sessionId,
      request,
      async command(text) {
        const start = early.length
        isAside = true
        await request('session/prompt', { sessionId: opened.sessionId, prompt: [{ type: 'text', text }] }).finally(
          () => {
            isAside = false
          },
        )
        return early
          .splice(start)
          .map(({ update }) => (update.sessionUpdate === 'agent_message_chunk' ? textOf([update.content]) : ''))
          .join('')
      },
    }
    await waitForServers(context)
    await given.checkBoot?.(opened)

    session = sessionId
    const main = new SessionTracker(session, context.emit, given)
    tracker = main
    // What a loaded session has sent during a boot check may still be part of its replay.
    if (!(given.checkBoot && earlier)) early.forEach(takeUpdate)
    const prompts = new PromptQueue(client, session, tracker)
    let said = ''
    let isClosed = false
    onEvent = (event) => {
      main.onEvent(event)
      if (event.type === 'message.assistant') said = event.text
      if (event.type === 'llm.request') prompts.repeatCancel()
      if (event.type === 'message.assistant' || event.type === 'tool.call') markSessionUsed(context)
    }

    const { compaction, clearing } = given
    function startOver(id: string): void {
      if (id === main.session) return
      main.startOver(id)
      markSessionUnused(context)
    }
    async function prompt(text: string): Promise<void> {
      prompts.add(text)
      if (!clearing?.commands.includes(text.trim().split(/\s/)[0] as string)) return
      await prompts.between(async () => startOver(await clearing.readSession(opened)))
    }

    return {
      get session() {
        return main.session
      },
      idle: (sessions) => prompts.idle(sessions),
      sync: given.flushLog && (async () => void (isClosed || (await given.flushLog?.(opened)))),
      prompt,
      ...(compaction && {
        async compact() {
          said = ''
          await prompt(compaction.command)
          await prompts.idle('main')
          if (!compaction.hasWorked(said)) throw new Error(`It did not compact. ${said}`)
        },
      }),
      async clear() {
        const before = main.session
        if (clearing) await prompt(clearing.commands[0] as string)
        else {
          await prompts.between(async () => {
            session = prompts.sessionId = opened.sessionId = await openSession()
            startOver(session)
          })
        }
        if (main.session === before) throw new Error(`It did not start a new session. ${said}`)
      },
      async interrupt() {
        await prompts.cancel()
        asks.cancelAll()
      },
      async callTool(name, args) {
        const result = context.mcp.callTool(name, args)
        if (result) return result
        throw new Error(
          `'${name}' is no tool of \`mcpServers\`, and ACP cannot call another directly. Script a toolCall().`,
        )
      },
      answerPermission: async (id, allowed) => asks.answer(id, allowed),
      async closeSessions() {
        refuseBootFiles(context.cwd, given)
        if (given.endSession) await given.endSession(opened)
        else await expectServersToEnd(context.mcp, await closeSessions())
        isClosed = true
        former.add(sessionId).add(opened.sessionId)
        markSessionUnused(context)
        return reopen
      },
      api: { request },
    }
  }

  return open
}

// ACP gives an agent no way to say that it has passed over a server.
async function waitForServers({ mcp, addEvidence }: WithMcp): Promise<void> {
  let isWaiting = true
  const lines = [
    `It has opened its session, but has not connected to all of these: ${Object.keys(mcp.servers).join(', ')}.`,
    "Some agents take only servers with a url. Otherwise name the server in the agent's own config.",
  ]
  addEvidence(() => (isWaiting ? [['MCP servers', lines]] : []))
  await mcp.tools().finally(() => {
    isWaiting = false
  })
}
