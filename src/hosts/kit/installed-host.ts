import { placeInHome } from '../../base/in-home.ts'
import type { AgentContext, Connection, LoggedEvent, McpHost, WorkerContext } from '../../core/host.ts'
import { explainDamagedInstall, identify } from '../install/damaged-install.ts'
import type { Installation } from '../install/program.ts'
import { bootWithHooks, type HookSupport, prepareWithHooks, type WithHookReports } from './hooks/index.ts'
import { defineMcpHost, type McpAdapter, type McpOptions, type McpWorkerAdapter, type WithMcp } from './mcp/index.ts'
import type { InstallContext } from './packages/installer.ts'
import { reportDrops } from './parts/foresee.ts'
import type { Layout } from './parts/layout.ts'
import type { SkillOptions } from './parts/skills.ts'
import type { HostOptions, TuiOptions } from './plugins.ts'

export interface InstalledWorker<Options> extends Omit<McpWorkerAdapter, 'options' | 'prepare'> {
  prepare(context: WithHookReports<WithMcp<WorkerContext>>, options: Options): ReturnType<McpWorkerAdapter['prepare']>
}

/** Its functions get the host's options with the real path in place of each `inHome()`. */
export interface InstalledAdapter<Options, Api>
  extends Omit<McpAdapter<Api>, 'mcpServers' | 'identify' | 'launch' | 'preboot' | 'readLog' | 'worker'> {
  locate(): Installation
  /** Installs plugins and skills for an agent or a worker, and gives the options with which the host loads them. */
  install?(context: InstallContext, options: Options): Options | Promise<Options>
  /** Starts the process, and resolves with the function that opens its session. `isAhead` is true for a preboot. */
  boot(context: WithMcp, options: Options, isAhead: boolean): Promise<(session?: string) => Promise<Connection<Api>>>
  /** `false` if the process has to know its session when it starts. */
  canPreboot?: boolean
  readLog(context: AgentContext, session: string, options: Options): Promise<LoggedEvent[]>
  worker?: InstalledWorker<Options>
  hooks?: HookSupport<Options>
  /** How it reads plugins and skills. A worker's are judged by this. */
  layout?: Layout
}

interface Extras extends TuiOptions, SkillOptions {
  plugins?: readonly unknown[]
  hooks?: object
}

/** Makes the host for a program that `troupe install` installs. `where` names the factory in errors, as in `pi()`. */
export function defineInstalledHost<Options extends Pick<HostOptions, 'env'> & McpOptions & Extras, Api>(
  where: string,
  options: Options,
  {
    install = (_, given) => given,
    boot,
    canPreboot = true,
    readLog,
    worker,
    hooks,
    layout,
    ...adapter
  }: InstalledAdapter<Options, Api>,
): McpHost<Api> {
  const placed = ({ home }: { home: string }): Options => placeInHome(options, home)
  async function start(context: WithMcp, isAhead: boolean): ReturnType<typeof boot> {
    if (options.firstRun) context.warn('`firstRun` has no effect, since only a worker in a terminal shows dialogs.')
    const installed = await install(context, placed(context))
    return bootWithHooks(hooks, context, installed, (hooked) => boot(hooked, installed, isAhead))
  }
  return defineMcpHost<Api>(
    {
      env: options.env,
      options,
      mcpServers: options.mcpServers,
      ...adapter,
      mcpClient: { ...adapter.mcpClient, hasPlugins: Boolean(options.plugins?.length || options.hooks) },
      identify: () => identify(adapter.locate()),
      explainBoot: (stderr) => explainDamagedInstall(adapter.locate) ?? adapter.explainBoot?.(stderr),
      launch: async (context) => (await start(context, false))(context.session),
      preboot: canPreboot ? (context) => start(context, true) : undefined,
      readLog: (context, session) => readLog(context, session, placed(context)),
      worker: worker && {
        ...worker,
        options,
        // A dialog may come in place of the prompt, so anything on the screen will do.
        ...(options.firstRun && { tuiReady: /\S/ }),
        recordsHooks: hooks !== undefined,
        async prepare(context) {
          const installed = await install({ ...context, dir: context.launchDir }, placed(context))
          if (layout && context.isTask) reportDrops(context, installed, layout)
          return prepareWithHooks(hooks, context, installed, (hooked) => worker.prepare(hooked, installed))
        },
      },
    },
    where,
  )
}
