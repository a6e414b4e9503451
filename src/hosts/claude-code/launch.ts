import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { poll } from '../../base/poll.ts'
import type { ConnectionFor } from '../../core/host.ts'
import { locate } from '../install/program.ts'
import { contentText, findPlugins, type PluginFolder } from '../kit/extensions.ts'
import { refuseFailedServers, type WithMcp } from '../kit/mcp/index.ts'
import type { Fault } from '../kit/parts/declared.ts'
import { connectParts, slashCommand } from '../kit/parts/index.ts'
import { findSkills } from '../kit/parts/skills.ts'
import { sessionScope } from '../kit/session-scope.ts'
import { spawnStdio } from '../kit/stdio.ts'
import { type Clearing, startClearing } from './clear.ts'
import { type ClaudeCodeOptions, prepareCommand } from './command.ts'
import { claudeCodeLayout } from './layout.ts'
import { followModuleErrors } from './module-errors.ts'
import { type Inventory, listParts } from './parts.ts'
import { claudeCodeProgram } from './program.ts'
import { type ControlRequest, toQuestion } from './questions.ts'
import type { StreamRecord } from './records.ts'
import { trackSession } from './session-tracker.ts'

export const UNSUPPORTED = { scenario: 'Claude Code is a closed program with no place for a scenario module' }

export interface ClaudeCodeApi {
  /** Sends any control request, and resolves with its response. */
  request(subtype: string, fields?: object): Promise<unknown>
}

interface Response {
  request_id?: string
  response?: unknown
  error?: string
}

interface Message extends StreamRecord {
  request_id: string
  request?: ControlRequest
  response?: Response
}

interface Loaded {
  plugins: { name: string; path: string }[]
  mcpServers: { name: string; status: string; error?: string; config?: { url?: string } }[]
  error_count?: number
}

export async function launch(
  context: WithMcp,
  options: ClaudeCodeOptions,
): Promise<ConnectionFor<ClaudeCodeApi, typeof UNSUPPORTED>> {
  const bin = locate(claudeCodeProgram, options).path
  const plugins = findPlugins(context, options.plugins, claudeCodeLayout)
  if (options.hooks && options.settings?.hooks) {
    context.warn('`settings.hooks` replaces the option `hooks`, so those never run. Give all hooks in one of the two.')
  }
  const first = context.session ?? randomUUID()
  const { args, env } = await prepareCommand(context, options, { session: first, plugins })
  const faults: Fault[] = []
  const errors = followModuleErrors(
    context,
    [...args, ...(context.userArgs ?? [])],
    join(context.dir, `debug-${context.phase}`),
    (fault) => faults.push(fault),
  )
  const scope = sessionScope(context)
  let tracker = trackSession(context, first, scope)
  let clearing: Clearing | undefined
  const asks = new Map<string, unknown>()
  let hasLastTurnFailed = false

  function onMessage(message: Message): void {
    const { type, request, request_id: id } = message
    const { session } = tracker
    // Claude Code echoes our control responses, as it does our prompts.
    if (type === 'control_response') return
    if (type === 'result') hasLastTurnFailed = message.is_error === true
    const asked = request && toQuestion(request)
    if (type !== 'control_request' || !request) {
      ;(clearing ?? tracker).onRecord(message)
    } else if (asked) {
      context.ask({ ...asked.question, session, raw: message }, (fields) =>
        respond({ subtype: 'success', request_id: id, response: asked.answer(fields) }),
      )
    } else if (request.subtype === 'can_use_tool') {
      asks.set(id, request.input)
      context.emit({ type: 'permission.ask', id, tool: request.tool_name, details: request, session, raw: message })
    } else {
      respond({ subtype: 'error', request_id: id, error: `The test has no answer to ${request.subtype}` })
    }
  }

  const host = await spawnStdio<Message>(context, bin, [...errors.args, ...args], {
    env,
    answers: (message) => (message.type === 'control_response' ? message.response?.request_id : undefined),
    onMessage,
  })
  const respond = (response: object): void => host.send({ type: 'control_response', response })
  const control = async (request: object): Promise<Response> =>
    (await host.request((request_id) => ({ type: 'control_request', request_id, request }))).response ?? {}

  async function request(subtype: string, fields?: object): Promise<unknown> {
    const { error, response } = await control({ ...fields, subtype })
    if (error !== undefined) throw new Error(`Claude Code refused ${subtype}: ${error}`)
    return response
  }

  async function clear(onHookOfOld: (record: StreamRecord) => void): Promise<StreamRecord[]> {
    scope.close()
    clearing = startClearing(tracker.session, onHookOfOld)
    host.send(clearing.prompt)
    const next = await clearing.done
    clearing = undefined
    tracker = trackSession(context, next.session, scope)
    return next.records
  }

  async function prompt(content: string): Promise<void> {
    const uuid = randomUUID()
    tracker.expect(uuid)
    host.send({ type: 'user', uuid, message: { role: 'user', content } })
  }

  const hello = (await request('initialize')) as Inventory
  const status = (await request(plugins.length > 0 ? 'reload_plugins' : 'mcp_status')) as Loaded
  status.mcpServers = await waitForServers(context, status.mcpServers, request)
  const folders = [...plugins, ...findSkills(context, options)]
  const { check, ...parts } = connectParts(context, {
    folders,
    layout: claudeCodeLayout,
    list: await listParts(context, request, { ...hello, ...status }, folders),
    complaints() {
      errors.catchUp()
      return faults
    },
    run: ({ id }, text) => prompt(slashCommand(id, text)),
  })
  await check()
  checkLoaded(status, plugins)

  const connection: ConnectionFor<ClaudeCodeApi, typeof UNSUPPORTED> = {
    get session() {
      return tracker.session
    },
    async idle(sessions) {
      // A sender is done once its message is in this process's socket. An answer shows that the process has read on.
      if (options.peers && sessions === 'all') await request('mcp_status')
      await tracker.idle(sessions)
      errors.catchUp()
    },
    sync: () => tracker.sync().then(errors.catchUp),
    prompt,
    ...parts,
    async interrupt() {
      await tracker.turnStarted()
      await request('interrupt')
    },
    async compact() {
      await prompt('/compact')
      await tracker.idle('main')
      const why = tracker.whyNotCompacted()
      if (why !== undefined) throw new Error(`Claude Code did not compact. ${why}`)
    },
    async clear() {
      const { session } = tracker
      await prompt('/clear')
      await tracker.idle('main')
      if (tracker.session === session) throw new Error('Claude Code did not start a new session for /clear.')
    },
    async callTool(tool, args) {
      if (!tool.startsWith('mcp__')) {
        throw new Error(`Claude Code only calls MCP tools directly. For '${tool}', script a toolCall().`)
      }
      const { error, response } = await control({ subtype: 'mcp_call', tool, arguments: args })
      if (error !== undefined) return { text: error, isError: true }
      const { content, structuredContent } = response as { content: { text?: string }[]; structuredContent?: unknown }
      return { text: contentText(content), isError: false, details: structuredContent }
    },
    async answerPermission(id, allowed) {
      const response = allowed
        ? { behavior: 'allow', updatedInput: asks.get(id) }
        : { behavior: 'deny', message: 'Permission was denied.' }
      asks.delete(id)
      respond({ subtype: 'success', request_id: id, response })
      context.emit({ type: 'permission.reply', id, allowed, session: tracker.session })
    },
    api: { request },
    askToStop: host.closeStdin,
    // Its exit code repeats the result of its last turn, and an interrupt counts as a failure.
    isUsualExit: (code) => code === 1 && hasLastTurnFailed,
    // `/clear` ends one session and starts the next. Hooks have to see the end before the working directory is
    // emptied, and the start after it is filled, so with hooks there is an empty session between two tests.
    async closeSessions() {
      if (options.hooks || options.settings?.hooks || plugins.length > 0) await clear(tracker.onRecord)
      return async () => {
        const records = await clear(() => {})
        for (const record of records) tracker.onRecord(record)
        return connection
      }
    },
  }
  return connection
}

/** Claude Code ends its boot after 5 s, also while servers still start. A plugin's remote ones are not waited for. */
async function waitForServers(
  { mcp, signal }: WithMcp,
  atBoot: Loaded['mcpServers'],
  request: (subtype: string) => Promise<unknown>,
): Promise<Loaded['mcpServers']> {
  let servers = atBoot
  const isAnyStarting = (): boolean =>
    servers.some(({ name, status, config }) => status === 'pending' && (name in mcp.servers || !config?.url))
  const haveStarted = async (): Promise<boolean> => {
    servers = ((await request('mcp_status')) as Loaded).mcpServers
    return !isAnyStarting()
  }
  if (isAnyStarting()) await poll(haveStarted, { maxPauseMs: 100, signal })
  return servers
}

// Claude Code would run on without a plugin or MCP server that failed to load.
function checkLoaded({ plugins: loaded, mcpServers, error_count }: Loaded, plugins: PluginFolder[]): void {
  const failed = mcpServers
    .filter(({ status }) => status === 'failed' || status === 'needs-auth')
    .map(({ name, status, error }) => `${name}: ${error ?? status}`)
  refuseFailedServers(failed)
  const missing = plugins.filter(({ name }) => !loaded.some((each) => each.name === name))
  if (missing.length === 0 && !error_count) return
  const paths = (missing.length > 0 ? missing : plugins).map(({ path }) => path).join(', ')
  throw new Error(`Claude Code could not load all of the plugin in ${paths}. \`claude plugin validate\` tells why.`)
}
