export const PROVIDER = 'troupe'
export const MODEL = 'mock'
export const URL_VARIABLE = 'TROUPE_PI_LLM_URL'
/** pi's own header for the session's id, which it sends to a model that asks for it. */
export const SESSION_HEADER = 'x-session-affinity'
export const API_KEY = 'troupe-mock-key'
/** One of pi's own providers to point at the mock: that of live mode, or the one that a worker's caller has named. */
export const PROVIDERS_VARIABLE = 'TROUPE_PI_PROVIDER'
/** For a worker: the folder in which it links to its logs. */
export const LOGS_VARIABLE = 'TROUPE_PI_LOGS'

import { relayFetches, relaySpawns } from '../kit/mcp/inside.ts'

/** The agent's mock server as a provider. It is not in models.json, because a troupe's agents share that file. */
export function providerConfig(): object {
  return {
    baseUrl: `${process.env[URL_VARIABLE]}/v1`,
    api: 'openai-completions',
    apiKey: API_KEY,
    models: [
      {
        id: MODEL,
        name: MODEL,
        reasoning: false,
        input: ['text', 'image'],
        cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
        contextWindow: 200_000,
        maxTokens: 16_384,
        compat: { sendSessionAffinityHeaders: true },
      },
    ],
  }
}

const REGISTERED_CHANNEL = 'agent-troupe:provider'

/** The bus that the extensions of one session share. It calls its listeners at once. */
export interface Events {
  emit(channel: string, data: { isRegistered: boolean }): void
  on(channel: string, listener: (data: { isRegistered: boolean }) => void): () => void
}

/** Tells the next extension that asks. pi goes through all its models again for each registration. */
export function noteRegistered(events: Events): void {
  const off = events.on(REGISTERED_CHANNEL, (answer) => {
    answer.isRegistered = true
    off()
  })
}

export function isRegistered(events: Events): boolean {
  const answer = { isRegistered: false }
  events.emit(REGISTERED_CHANNEL, answer)
  return answer.isRegistered
}

interface ProviderApi {
  registerProvider(id: string, config: object): void
  on(event: 'before_provider_headers', handler: (event: { headers: object }, context: SessionContext) => void): void
}

interface SessionContext {
  sessionManager: { getSessionId(): string }
}

/** Points the provider of live mode at the agent's server. Its models do not ask for the session's header. */
export function registerRealProvider(pi: ProviderApi): void {
  const { [PROVIDERS_VARIABLE]: id, [URL_VARIABLE]: baseUrl } = process.env
  if (!id) return
  pi.registerProvider(id, { baseUrl, apiKey: API_KEY })
  pi.on('before_provider_headers', ({ headers }, { sessionManager }) => {
    Object.assign(headers, { [SESSION_HEADER]: sessionManager.getSessionId() })
  })
}

/** Holds the entries of `mcpServers`, as JSON. */
export const MCP_VARIABLE = 'TROUPE_PI_MCP_SERVERS'

interface ServerConfig {
  command?: string
  args?: string[]
  url?: string
}

export interface McpRegistry {
  registerMcpServer(name: string, config: unknown): void
  getMcpServers?(): { name: string; config: ServerConfig }[]
}

// pi loads its extensions anew for each session.
const shared = globalThis as { troupeMcpRegistry?: McpRegistry }

export function registerMcpServers(pi: McpRegistry): void {
  const servers = JSON.parse(process.env[MCP_VARIABLE] ?? '{}')
  for (const [name, config] of Object.entries(servers)) pi.registerMcpServer(name, config)
  if (!shared.troupeMcpRegistry) {
    relaySpawns((stack) => stack.includes('StdioTransport.start'), findRegistered)
    relayFetches((stack) => stack.includes('StreamableHttpTransport.'), findRegistered)
  }
  shared.troupeMcpRegistry = pi
}

function findRegistered(address: string[] | string): string | undefined {
  const isIt = ({ command, args = [], url }: ServerConfig): boolean =>
    String(url ?? [command, ...args]) === String(address)
  try {
    return shared.troupeMcpRegistry?.getMcpServers?.().find(({ config }) => isIt(config))?.name
  } catch {
    // The session that registered last, such as a subagent's, has ended.
    return undefined
  }
}
