import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  type ClientContext,
  type InitializeResponse,
  type McpServer,
  type NewSessionResponse,
  PROTOCOL_VERSION,
} from '@agentclientprotocol/sdk'
import type { AgentContext } from '../../core/host.ts'
import type { McpEndpoint, WithMcp } from '../kit/mcp/index.ts'
import { naming } from './client.ts'

const AUTH_REQUIRED = -32000

interface Sessions {
  /** Opens a new session, or the one from before a restart. Resolves with its id. */
  openSession(sessionId?: string): Promise<string>
  /** Closes those that are open. Resolves with `false` if the agent does not offer that. */
  closeSessions(): Promise<boolean>
}

/** Agrees on the protocol with the agent, and signs in. */
export async function shakeHands(context: WithMcp, agent: ClientContext, authMethod?: string): Promise<Sessions> {
  const mcpServers = Object.values(context.mcp.map(toAcpServer))
  const hello = { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} }
  const response = await naming<InitializeResponse>('initialize', agent.request('initialize', hello))
  context.emit({ type: 'native', name: 'initialize', data: response })
  const { protocolVersion, agentCapabilities: can = {}, authMethods = [] } = response
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw new Error(`The agent speaks version ${protocolVersion} of ACP, and acp() speaks version ${PROTOCOL_VERSION}.`)
  }
  for (const server of mcpServers) {
    if (!('url' in server) || can.mcpCapabilities?.[server.type]) continue
    const transport = server.type.toUpperCase()
    throw new Error(
      `The agent takes no MCP servers over ${transport}. Give '${server.name}' a command in place of its url.`,
    )
  }
  const methods = `The agent's methods are: ${authMethods.map(({ id }) => id).join(', ') || 'none'}.`
  if (authMethod !== undefined) {
    if (!authMethods.some(({ id }) => id === authMethod))
      throw new Error(`There is no authMethod '${authMethod}'. ${methods}`)
    await naming('authenticate', agent.request('authenticate', { methodId: authMethod }))
  }

  const setup = { cwd: context.cwd, mcpServers }
  const create = async (): Promise<string> => {
    const { sessionId } = await naming<NewSessionResponse>('session/new', agent.request('session/new', setup)).catch(
      (error) => {
        if (error.cause?.code === AUTH_REQUIRED)
          error.message += `\nGive it a key in \`env\`, or an \`authMethod\`. ${methods}`
        throw error
      },
    )
    return sessionId
  }
  async function loadOrCreate(sessionId?: string): Promise<string> {
    if (sessionId === undefined) return create()
    try {
      const method = can.loadSession ? 'session/load' : can.sessionCapabilities?.resume && 'session/resume'
      if (!method)
        throw new Error('It cannot be restarted into its session: it offers neither session/load nor session/resume.')
      await naming(method, agent.request(method, { ...setup, sessionId }))
      return sessionId
    } catch (error) {
      if (existsSync(usedMarker(context))) throw error
      // Many agents store a session only once something has been said in it.
      return create()
    }
  }

  const open = new Set<string>()
  return {
    async openSession(earlier) {
      const sessionId = await loadOrCreate(earlier)
      open.add(sessionId)
      return sessionId
    },
    async closeSessions() {
      if (!can.sessionCapabilities?.close) return false
      for (const sessionId of open) await naming('session/close', agent.request('session/close', { sessionId }))
      open.clear()
      return true
    },
  }
}

function toAcpServer(endpoint: McpEndpoint, name: string): McpServer {
  return 'url' in endpoint
    ? { type: endpoint.type ?? 'http', name, url: endpoint.url, headers: [] }
    : { name, ...endpoint, env: [] }
}

/** From now on a restart has to find the session again. */
export function markSessionUsed(context: AgentContext): void {
  writeFileSync(usedMarker(context), '')
}

export function markSessionUnused(context: AgentContext): void {
  rmSync(usedMarker(context), { force: true })
}

function usedMarker({ dir }: AgentContext): string {
  return join(dir, 'session-is-used')
}
