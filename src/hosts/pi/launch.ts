import { randomUUID } from 'node:crypto'
import type { ConnectionFor, LaunchContext } from '../../core/host.ts'
import { listenForPlugin } from '../../scenario/listen.ts'
import type { McpOptions, WithMcp } from '../mcp/index.ts'
import { tuneNode } from '../node-tuning.ts'
import type { HostOptions } from '../plugins.ts'
import { locate } from '../program.ts'
import { spawnStdio } from '../stdio.ts'
import { followChildren } from './children.ts'
import type { PiDialog } from './dialogs.ts'
import { prepareAgentDir, shareCompiledExtensions, writeLoader } from './home.ts'
import { installExtensions } from './install.ts'
import { sessionsDir } from './log.ts'
import { mcpEnv, waitForServers } from './mcp.ts'
import type { PiLine } from './native.ts'
import type { AdapterMethods, PluginMethods } from './plugin.ts'
import { piProgram } from './program.ts'
import { MODEL, PROVIDER, URL_VARIABLE } from './provider.ts'
import { RpcEvents } from './rpc-events.ts'

export interface PiOptions extends HostOptions, McpOptions {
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

export async function launch(context: WithMcp, options: PiOptions): Promise<ConnectionFor<PiApi>> {
  const stream = new RpcEvents(context.session ?? randomUUID(), context.emit, context.warn)
  const bin = locate(piProgram, options).path
  const args = [bin, ...buildArgs(context, options, stream.session, await installExtensions(context, bin, options))]
  shareCompiledExtensions(context.home)
  const agentDir = prepareAgentDir(context)

  const children = followChildren(context, sessionsDir(context, options.args), (id) => stream.sessions.has(id))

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
  const tuning = await tuneNode()
  const child = await spawnStdio<PiLine>(context, process.execPath, [...tuning.args, ...args], {
    env: {
      ...control.env,
      [URL_VARIABLE]: context.llmUrl,
      ...tuning.env,
      ...mcpEnv(context.mcp),
      PI_CODING_AGENT_DIR: agentDir,
      PI_OFFLINE: '1',
    },
    answers: (line) => (line.type === 'response' ? line.id : undefined),
    onMessage: (line) => stream.onLine(line),
  })

  const rpc = async <Data>(type: string, fields?: object): Promise<Data> => {
    const answer = (await child.request((id) => ({ ...fields, type, id }))) as Extract<PiLine, { type: 'response' }>
    if (!answer.success) throw new Error(`pi refused '${type}': ${answer.error}`)
    return answer.data as Data
  }
  // pi answers in order, so once any answer is here we have read all its earlier output. It writes its log at once.
  const sync = async (): Promise<void> => void (await Promise.all([rpc('get_state'), children.sync()]))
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

  return {
    get session() {
      return stream.session
    },
    prompt,
    sync,
    runScenario,
    interrupt: plugin.interrupt,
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
    api: { rpc, command },
  }
}

function buildArgs(context: LaunchContext, options: PiOptions, session: string, plugins: readonly string[]): string[] {
  const extensions = [writeLoader(context.dir), ...plugins]
  return [
    ...['--mode', 'rpc', '--model', `${PROVIDER}/${MODEL}`, '--approve'],
    ...['--session-dir', sessionsDir(context), '--session-id', session],
    ...extensions.flatMap((path) => ['--extension', path]),
    ...(options.args ?? []),
  ]
}
