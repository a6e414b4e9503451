import { randomBytes } from 'node:crypto'
import type { Connection, ConnectionFor } from '../../core/host.ts'
import { listenForPlugin, type PluginListener } from '../../scenario/listen.ts'
import type { McpOptions, WithMcp } from '../kit/mcp/index.ts'
import { followPluginErrors, type PluginErrors } from '../kit/plugin-errors.ts'
import type { HostOptions, TuiOptions } from '../kit/plugins.ts'
import { type OpencodeApi, parseRun, runArgs } from './api.ts'
import { catalogueEnv } from './catalogue.ts'
import { createClient } from './client.ts'
import type { Dialect, Server } from './dialect.ts'
import { EventStream } from './event-stream.ts'
import { databaseOf, homeEnv, writeHome } from './home.ts'
import { HookFailures } from './hook-failures.ts'
import type { AdapterMethods, PluginMethods } from './inside/protocol.ts'
import { mcpEnv, waitForServers } from './mcp.ts'
import { locateOpencode, type Version } from './program.ts'
import { commitProject, rememberProject } from './project.ts'
import { findProjectConfig } from './project-config.ts'
import { followQuestions } from './questions.ts'
import { trackSessions } from './sessions.ts'
import { prepareTui } from './tui.ts'

export interface OpencodeOptions extends HostOptions, McpOptions, TuiOptions {
  /** Default 2. */
  version?: Version
  /** opencode's own config, in the form of that version. It is merged over ours, and arrays are joined. */
  config?: Record<string, unknown>
  /** Whether opencode loads its catalogue of providers and models. Default: only if the test may use one of them. */
  catalogue?: boolean
  /** Its agents use one data folder and one database, as the windows of one user do. They start one after another. */
  shareData?: boolean
}

/** Starts the server, and resolves with the function that loads its plugins and opens its session. */
export async function boot(
  context: WithMcp,
  dialect: Dialect,
  options: OpencodeOptions,
): Promise<(session?: string) => Promise<ConnectionFor<OpencodeApi>>> {
  const { emit } = context
  const bin = locateOpencode(dialect.version, options).path
  const { plugins, config } = await writeHome(context, dialect, options)
  const project = findProjectConfig(context)
  const catalogue = await catalogueEnv(context, config, options.catalogue ?? (project.hasConfig || undefined))

  const failures = new HookFailures(emit)
  const errors = followPluginErrors(context)
  const methods: AdapterMethods = {
    hook: (call) => emit({ type: 'hook', ...call }),
    hookRefused: (text) => failures.add(text),
    warn: context.warn,
  }
  const control = await listenForPlugin<PluginMethods>(methods)
  context.defer(control.close)
  const password = context.userEnv?.OPENCODE_SERVER_PASSWORD ?? randomBytes(24).toString('hex')
  const listening = Promise.withResolvers<string>()
  const { exited } = await context.spawn(bin, ['serve', '--port', '0', '--hostname', '127.0.0.1'], {
    env: {
      ...homeEnv(context),
      ...(project.isRead && { OPENCODE_DISABLE_PROJECT_CONFIG: undefined }),
      ...catalogue,
      ...control.env,
      ...errors.env,
      ...mcpEnv(context.mcp),
      OPENCODE_SERVER_PASSWORD: password,
    },
    onStdoutLine(line) {
      const [, prefix, url] = /^(opencode )?server listening on (http:\S+?)\/?$/.exec(line) ?? []
      if (url === undefined) return false
      const found = prefix ? 1 : 2
      if (found === dialect.version) listening.resolve(url)
      else listening.reject(new Error(`The test asks for opencode v${dialect.version}, but ${bin} is v${found}.`))
      return true
    },
  })

  // The server does not look at the project until its first request.
  const [url] = await Promise.all([listening.promise, commitProject(context)])
  const client = createClient(url, password, exited)
  return (session) => connect(context, dialect, { bin, client, control, failures, errors, plugins }, session)
}

interface Started extends Pick<Server, 'client' | 'plugins'> {
  bin: string
  control: PluginListener<PluginMethods>
  failures: HookFailures
  errors: PluginErrors
}

async function connect(
  context: WithMcp,
  dialect: Dialect,
  { bin, client, control, failures, errors, plugins }: Started,
  resumed?: string,
): Promise<ConnectionFor<OpencodeApi>> {
  const { cwd, emit } = context
  const eventStream: EventStream = new EventStream((token) => dialect.publishToken(server, token))
  const scenarioPlugin = control.connected.then(({ plugin }) => plugin)
  const server: Server = { cwd, database: databaseOf(context), client, eventStream, plugins, scenarioPlugin, emit }
  eventStream.listen(({ name, data, raw }) => emit({ type: 'native', name, data, session: data?.sessionID, raw }))
  const connected = eventStream.next(({ name }) => name === 'server.connected')
  const stream = await client.stream(dialect.eventPath)
  const ended = eventStream.read(stream, dialect.parseEvent)
  context.defer(() => ended)
  await connected

  const deleteSessions = trackSessions(server, dialect)
  const { newSession, ...controls } = await dialect.open(server, resumed)
  let { session } = controls
  followQuestions(server, context.ask, () => session)
  const renewProject = rememberProject(context)
  const plugin = await scenarioPlugin
  await plugin.open(session)
  await waitForServers(dialect.version, server, context.mcp)
  const sync = async (): Promise<void> => {
    await eventStream.catchUp()
    await plugin.ping()
    errors.catchUp()
  }
  // A plugin's call can start a turn, and the end of a turn can make a plugin call.
  const idle: Connection['idle'] = async (sessions) => {
    const only = sessions === 'main' ? session : undefined
    for (let before = -1, calls = await plugin.finishCalls(only); calls !== before; ) {
      await controls.idle(sessions)
      before = calls
      calls = await plugin.finishCalls(only)
    }
    errors.catchUp()
  }
  const connection: ConnectionFor<OpencodeApi> = {
    ...controls,
    get session() {
      return session
    },
    async clear() {
      session = await newSession()
      await plugin.open(session)
    },
    idle,
    sync,
    prompt: (text) => failures.explain(() => controls.prompt(text), plugin.ping),
    // v1 keeps its MCP clients from plugins, and has no route that calls a tool.
    callTool: (name, args) =>
      (dialect.version === 1 && context.mcp.callTool(name, args)) || plugin.callTool(name, args),
    runScenario: (await control.connected).runScenario,
    tui: () => prepareTui(context, dialect, { bin, client, session }),
    async closeSessions() {
      await deleteSessions()
      await sync()
      return async () => {
        await renewProject()
        session = await newSession()
        await plugin.open(session)
        return connection
      }
    },
    api: {
      ...controls.api,
      command: (name, text) => failures.explain(() => controls.api.command(name, text), plugin.ping),
      request: client.request,
      server: async () => ({ url: client.url, password: client.password }),
      async run(text, runOptions) {
        const output = await plugin.run(runArgs([dialect.attachFlag, client.url], text, runOptions), text)
        await sync()
        return parseRun(output)
      },
    },
  }
  return connection
}
