import { join } from 'node:path'
import { formatValue } from '../../../base/format.ts'
import { placeInHome } from '../../../base/in-home.ts'
import { copyMembers } from '../../../base/members.ts'
import { aString } from '../../../base/options.ts'
import {
  type AgentContext,
  type Connection,
  defineHost,
  type HostAdapter,
  type LaunchContext,
  type McpHost,
  type WorkerAdapter,
  type WorkerCommand,
  type WorkerContext,
} from '../../../core/host.ts'
import { formatFailure } from '../../../events/evidence.ts'
import type { DeclaredServer } from './declared.ts'
import { McpLink } from './link.ts'
import { checkServers, type McpServers } from './options.ts'
import { addKeptAnswers, answersOfWorker, callWithAnswers, emitWithAnswers } from './results.ts'
import type { McpClientTraits, ToolName } from './traits.ts'

export { MCP_RULES, type McpOptions, type McpServer } from './options.ts'
export type { McpEndpoint } from './protocol.ts'
export type { McpClientTraits, McpLink }

export type WithMcp<Context extends AgentContext = LaunchContext> = Context & { mcp: McpLink }

export interface McpWorkerAdapter extends Omit<WorkerAdapter, 'prepare'> {
  prepare(context: WithMcp<WorkerContext>): Promise<WorkerCommand>
}

/** An adapter that finds the servers in `context.mcp`. */
export interface McpAdapter<Api> extends Omit<HostAdapter<Api>, 'launch' | 'preboot' | 'worker'> {
  /** The user's option. */
  mcpServers: McpServers | undefined
  mcpTool: ToolName
  mcpClient?: McpClientTraits
  /** The servers that come with its plugins, as far as that is known before a launch. */
  bundledServers?(): readonly DeclaredServer[]
  launch(context: WithMcp): Promise<Connection<Api>>
  preboot?(context: WithMcp): Promise<(session?: string) => Promise<Connection<Api>>>
  worker?: McpWorkerAdapter
}

/**
 * `defineHost` for a host that takes `mcpServers`. `where` names the host in errors about that option.
 *
 * @example
 * const host = defineMcpHost({ name: 'my-agent', mcpServers, mcpTool: (server, tool) => `${server}_${tool}`, launch })
 */
export function defineMcpHost<Api = unknown>(given: McpAdapter<Api>, where: string = given?.name): McpHost<Api> {
  if (typeof given?.launch !== 'function' || typeof given.mcpTool !== 'function')
    throw new TypeError(
      'defineMcpHost() needs an object with the functions `launch(context)` and `mcpTool(server, tool)`.',
    )
  const {
    mcpServers = {},
    mcpTool,
    mcpClient,
    bundledServers,
    launch,
    preboot,
    readLog,
    worker,
    ...adapter
  } = copyMembers(given)
  checkServers(where, mcpServers)
  async function link(context: LaunchContext | WorkerContext, dir: string): Promise<McpLink> {
    const mcp = new McpLink({ ...context, dir }, mcpTool, mcpClient)
    context.addEvidence(() => mcp.evidence())
    return mcp.open(placeInHome(mcpServers, context.home))
  }
  async function prepare(context: LaunchContext): Promise<WithMcp> {
    const mcp = await link(context, join(context.dir, `mcp-${context.phase}`))
    return { ...context, mcp, emit: emitWithAnswers(context, mcp) }
  }

  const host = defineHost<Api>({
    ...adapter,
    options: [adapter.options, mcpServers],
    async launch(plain) {
      const context = await prepare(plain)
      return finish(context, await explained(context, launch(context)))
    },
    ...(preboot && {
      async preboot(plain) {
        const context = await prepare(plain)
        const open = await explained(context, preboot(context))
        return async (session) => finish(context, await explained(context, open(session)))
      },
    }),
    readLog: readLog && (async (context, session) => addKeptAnswers(context, await readLog(context, session))),
    worker: worker && {
      ...worker,
      async prepare(context) {
        const mcp = await link(context, join(context.launchDir, 'mcp'))
        // No `spawn` waits for the servers of a worker.
        mcp.reportErrors()
        const command = await worker.prepare({ ...context, mcp })
        const lastCheck = async (): Promise<void> => void (await Promise.all([command.lastCheck?.(), mcp.lastCheck()]))
        return { ...command, ...answersOfWorker(command, mcp), lastCheck }
      },
    },
  })
  return Object.assign(host, {
    mcpTool(server: string, tool: string): string {
      const bundled = Object.hasOwn(mcpServers, server)
        ? undefined
        : bundledServers?.().find(({ name }) => name === server)
      checkTool(bundled ? [] : Object.keys(mcpServers), server, tool)
      return mcpTool(bundled?.alias ?? server, tool)
    },
  })
}

/** For an adapter whose host has told it of servers that failed. Each line has a server's name and the host's reason. */
export function refuseFailedServers(failures: readonly string[]): void {
  if (failures.length > 0) throw new Error(`An MCP server did not start.\n${failures.join('\n')}`)
}

async function explained<T>({ mcp, signal }: WithMcp, launching: Promise<T>): Promise<T> {
  try {
    return await launching
  } catch (error) {
    mcp.throwIfFailed('all', error)
    const evidence = mcp.evidence()
    if (evidence.length === 0 || signal.aborted || !(error instanceof Error)) throw error
    throw new Error(formatFailure(error.message, evidence), { cause: error })
  }
}

function finish<Api>(context: WithMcp, given: Connection<Api>): Connection<Api> {
  const { mcp } = context
  mcp.throwIfFailed('given')
  mcp.reportErrors()
  const connection = copyMembers(given)
  const { callTool, closeSessions, lastCheck, sync } = connection
  connection.lastCheck = async () => void (await Promise.all([lastCheck?.(), mcp.lastCheck()]))
  if (sync) connection.sync = () => sync().then(mcp.catchUp)
  if (callTool) connection.callTool = callWithAnswers(callTool, mcp)
  if (closeSessions) {
    connection.closeSessions = async () => {
      mcp.throwIfFailed()
      const open = await closeSessions()
      mcp.pairing.forget()
      return async () => finish(context, await explained(context, open()))
    }
  }
  return connection
}

// With a misspelt server, an assertion that its tool was never called could not fail.
function checkTool(servers: readonly string[], server: string, tool: string): void {
  if (![server, tool].every(aString[1])) {
    const got = `${formatValue(server)} and ${formatValue(tool)}`
    throw new TypeError(`mcpTool() takes the names of a server and of one of its tools, got ${got}.`)
  }
  if (servers.length > 0 && !servers.includes(server))
    throw new TypeError(`mcpTool(): \`mcpServers\` has no '${server}'. The servers are: ${servers.join(', ')}.`)
}
