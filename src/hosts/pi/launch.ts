import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { ConnectionFor, LaunchContext } from '../../core/host.ts'
import { listenForPlugin, type PluginListener } from '../../scenario/listen.ts'
import { locate } from '../install/program.ts'
import type { McpOptions, WithMcp } from '../kit/mcp/index.ts'
import { followPluginErrors, type PluginErrors } from '../kit/plugin-errors.ts'
import type { HostOptions, TuiOptions } from '../kit/plugins.ts'
import { type StdioHost, spawnStdio } from '../kit/stdio.ts'
import { tuneNode } from '../kit/tuning/node-tuning.ts'
import { type Children, followChildren } from './children.ts'
import type { PiDialog } from './dialogs.ts'
import { prepareAgentDir, shareCompiledExtensions, writeLoader } from './home.ts'
import { installExtensions } from './install.ts'
import { sessionsDir } from './log.ts'
import { mcpEnv, waitForServers } from './mcp.ts'
import type { PiLine } from './native.ts'
import type { AdapterMethods, PluginMethods } from './plugin.ts'
import { HELD, HOLD } from './preboot.ts'
import { piProgram } from './program.ts'
import { MODEL, PROVIDER, PROVIDERS_VARIABLE, URL_VARIABLE } from './provider.ts'
import { RpcEvents } from './rpc-events.ts'

export interface PiOptions extends HostOptions, McpOptions, TuiOptions {
  /** More arguments for pi, such as the flags of an extension. */
  args?: readonly string[]
  /** Answers an extension's `select`, `input` or `editor`. `undefined` cancels it, which is the default. */
  answerDialog?(dialog: PiDialog): string | undefined
}

/** `agent.api` on pi. */
export interface PiApi {
  /** Runs a slash command of an extension, and resolves when its handler has returned. */
  command(name: string, args?: string): Promise<void>
  /** Sends any command of pi's RPC mode, and resolves with the `data` of the answer. */
  rpc<Data = unknown>(type: string, fields?: object): Promise<Data>
}

type Open = (session?: string) => Promise<ConnectionFor<PiApi>>

/** Starts pi, and resolves with the function that connects. A process that is `held` learns its session only then. */
export async function boot(context: WithMcp, options: PiOptions, held: boolean): Promise<Open> {
  const stream = new RpcEvents(context.session ?? randomUUID(), context.emit)
  const bin = locate(piProgram, options).path
  const extensions = await installExtensions(context, bin, options)
  const args = [bin, ...buildArgs(context, options, held ? undefined : stream.session, extensions)]
  shareCompiledExtensions(context.home)
  const agentDir = prepareAgentDir(context)

  const methods: AdapterMethods = {
    async answerDialog(dialog) {
      try {
        return await options.answerDialog?.(dialog)
      } catch (cause) {
        context.fail(new Error(`The answerDialog function of ${context.name} threw: ${cause}`, { cause }))
        return undefined
      }
    },
  }
  const control = await listenForPlugin<PluginMethods>(methods)
  context.defer(control.close)
  const errors = followPluginErrors(context)
  // An installed extension has a new path in each home, so it is never in the compile cache.
  const tuning = await tuneNode({ eager: !extensions.some((path) => path.startsWith(join(context.dir, 'packages'))) })
  const waiting = Promise.withResolvers<void>()
  const child = await spawnStdio<PiLine>(
    context,
    process.execPath,
    [...tuning.args, ...(held ? [HOLD] : []), ...args],
    {
      env: {
        ...control.env,
        ...errors.env,
        [URL_VARIABLE]: context.llmUrl,
        [PROVIDERS_VARIABLE]: context.model?.provider,
        ...tuning.env,
        ...mcpEnv(context),
        PI_CODING_AGENT_DIR: agentDir,
        PI_OFFLINE: '1',
      },
      answers: (line) => (line.type === 'response' ? line.id : undefined),
      onMessage: (line) => ((line.type as string) === HELD ? waiting.resolve() : stream.onLine(line)),
    },
  )
  if (held) await waiting.promise
  return (session = stream.session) => {
    stream.session = session
    stream.sessions.add(session)
    if (held) child.write(`${session}\n`)
    const children = followChildren(context, sessionsDir(context, options.args), (id) => stream.sessions.has(id))
    return connect(context, child, control, stream, children, errors)
  }
}

async function connect(
  context: WithMcp,
  child: StdioHost<PiLine>,
  control: PluginListener<PluginMethods>,
  stream: RpcEvents,
  children: Children,
  errors: PluginErrors,
): Promise<ConnectionFor<PiApi>> {
  const rpc = async <Data>(type: string, fields?: object): Promise<Data> => {
    const answer = (await child.request((id) => ({ ...fields, type, id }))) as Extract<PiLine, { type: 'response' }>
    if (!answer.success) throw new Error(`pi refused '${type}': ${answer.error}`)
    return answer.data as Data
  }
  // pi answers in order, so once any answer is here we have read all its earlier output. It writes its log at once.
  const sync = (): Promise<void> => Promise.all([rpc('get_state'), children.sync()]).then(errors.catchUp)
  const prompt = async (message: string): Promise<void> =>
    void (await rpc('prompt', { message, streamingBehavior: 'followUp' }))
  const command: PiApi['command'] = async (name, args) => {
    // pi would send an unknown command to the model.
    const { commands } = await rpc<{ commands: { name: string; source: string }[] }>('get_commands')
    const names = commands.filter(({ source }) => source === 'extension').map((command) => command.name)
    if (!names.includes(name)) {
      throw new Error(`No extension has a command '${name}'. The commands are: ${names.join(', ') || 'none'}.`)
    }
    await prompt(args ? `/${name} ${args}` : `/${name}`)
  }

  // pi reads stdin only once every extension has handled `session_start`.
  const [{ plugin, runScenario }] = await Promise.all([control.connected, sync()])
  await waitForServers(context, command)

  const connection: ConnectionFor<PiApi> = {
    get session() {
      return stream.session
    },
    prompt,
    sync,
    runScenario,
    interrupt: plugin.interrupt,
    compact: plugin.compact,
    async clear() {
      const { cancelled } = await rpc<{ cancelled: boolean }>('new_session')
      if (cancelled) throw new Error('An extension has cancelled the new session.')
      await waitForServers(context, command)
    },
    answerPermission: (id, allowed) => plugin.answerPermission(id, allowed).then(sync),
    async callTool(name, args) {
      const result = await plugin.callTool(name, args)
      await sync()
      return result
    },
    async idle(sessions) {
      do {
        await stream.running
        await plugin.idle()
        if (sessions === 'all') await plugin.childAgentsEnded().then(children.idle).then(plugin.idle)
        await sync()
      } while (stream.running)
    },
    async closeSessions() {
      await plugin.gap('expect')
      const replacing = rpc('new_session')
      const refused = replacing.then(() => Promise.reject(new Error('An extension has cancelled the new session.')))
      await Promise.race([plugin.gap('reached'), refused])
      await sync()
      return async () => {
        await Promise.all([plugin.gap('end'), replacing])
        await waitForServers(context, command)
        return connection
      }
    },
    api: { rpc, command },
  }
  return connection
}

function buildArgs(
  context: LaunchContext,
  options: PiOptions,
  session: string | undefined,
  plugins: readonly string[],
): string[] {
  const extensions = [writeLoader(context.dir), ...plugins]
  const { provider, id = '' } = context.model ?? {}
  // As one word, `deepseek/x` could also be the id of a gateway's model.
  const model = provider ? ['--provider', provider, '--model', id] : ['--model', `${PROVIDER}/${MODEL}`]
  return [
    ...['--mode', 'rpc', ...model, '--approve'],
    ...['--session-dir', sessionsDir(context), ...(session ? ['--session-id', session] : [])],
    ...extensions.flatMap((path) => ['--extension', path]),
    ...(options.args ?? []),
  ]
}
