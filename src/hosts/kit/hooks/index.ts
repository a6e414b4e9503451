import { join } from 'node:path'
import type { Connection, LaunchContext, WorkerCommand, WorkerContext } from '../../../core/host.ts'
import type { EventInit } from '../../../events/types.ts'
import type { Env } from '../../../sandbox/env.ts'
import type { WithMcp } from '../../kit/mcp/index.ts'
import { CommandHooks, type HookReport, type HookSetup } from './command-hooks.ts'
import type { HookSource } from './declarations.ts'
import type { WayIn } from './protocol.ts'

export interface HookLaunch<Options> {
  context: WithMcp<LaunchContext | WorkerContext>
  options: Options
  /** For a worker, the variables that it gets from its caller. */
  inherited?: Env
}

/** What an adapter says of a host that runs command hooks. */
export interface HookSupport<Options> extends Pick<HookSetup, 'rules' | 'subagentOf'> {
  /** The variables, and the first arguments, with which the host runs its hooks and MCP servers through code of ours. */
  enter(way: WayIn, launch: HookLaunch<Options>): { env: Env; args?: string[] }
  /** Where a hook may be declared. `root` is the folder of its plugin, if the host has told the hook of one. */
  sources(launch: HookLaunch<Options>, root?: string): HookSource[]
  /** What a `native` event says of a run, if anything. */
  reportOf?(name: string, data: never): HookReport | undefined
}

export type WithHookReports<Context> = Context & { reportHook?(report: HookReport): void }

type Open<Api> = (session?: string) => Promise<Connection<Api>>

/** Boots an agent, and records its hooks. */
export async function bootWithHooks<Options, Api>(
  support: HookSupport<Options> | undefined,
  context: WithMcp,
  options: Options,
  boot: (context: WithMcp) => Promise<Open<Api>>,
): Promise<Open<Api>> {
  if (!support) return boot(context)
  const { hooks, env, args = [] } = follow(support, { context, options }, join(context.dir, `hooks-${context.phase}`))
  function emit(event: EventInit): void {
    hooks.catchUp()
    const report = event.type === 'native' && support?.reportOf?.(event.name, event.data as never)
    if (report) hooks.report(report)
    context.emit(event)
  }
  const spawn: LaunchContext['spawn'] = (command, own, given) =>
    context.spawn(command, [...args, ...own], { ...given, env: { ...given?.env, ...env } })
  const open = await boot({ ...context, emit, spawn })
  return async (session) => addLastCheck(await open(session), hooks)
}

/** Prepares a launch of a worker, and records its hooks. */
export async function prepareWithHooks<Options>(
  support: HookSupport<Options> | undefined,
  context: WithMcp<WorkerContext>,
  options: Options,
  prepare: (context: WithHookReports<WithMcp<WorkerContext>>) => Promise<WorkerCommand>,
): Promise<WorkerCommand> {
  if (!support || !context.isTask) return prepare(context)
  const launch = { context, options, inherited: context.env }
  const { hooks, env, args = [] } = follow(support, launch, join(context.launchDir, 'hooks'))
  const command = await prepare({ ...context, reportHook: (report) => hooks.report(report) })
  return {
    ...command,
    args: [...args, ...command.args],
    env: { ...command.env, ...env },
    pendingWork: () => hooks.pendingWork ?? command.pendingWork?.(),
    lastCheck: async () => void (await Promise.all([command.lastCheck?.(), hooks.settle()])),
  }
}

function follow<Options>(
  support: HookSupport<Options>,
  launch: HookLaunch<Options>,
  dir: string,
): { hooks: CommandHooks; env: Env; args?: string[] } {
  const sources = (root?: string): HookSource[] => support.sources(launch, root)
  const hooks = new CommandHooks(launch.context, { ...support, dir, sources })
  return { hooks, ...support.enter(hooks.way, launch) }
}

function addLastCheck<Api>(connection: Connection<Api>, hooks: CommandHooks): Connection<Api> {
  const { lastCheck, closeSessions } = connection
  return Object.assign(connection, {
    lastCheck: async () => void (await Promise.all([lastCheck?.(), hooks.settle()])),
    ...(closeSessions && {
      async closeSessions() {
        const open = await closeSessions()
        return async () => addLastCheck(await open(), hooks)
      },
    }),
  })
}
