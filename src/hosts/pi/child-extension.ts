// Runs inside a pi that another agent has started, and points it at its mock. A worker also tells where its log is.
import { rmSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import {
  API_KEY,
  type Events,
  isRegistered,
  LOGS_VARIABLE,
  PROVIDER,
  PROVIDERS_VARIABLE,
  providerConfig,
  registerMcpServers,
  registerRealProvider,
  SESSION_HEADER,
  URL_VARIABLE,
} from './provider.ts'

interface Api {
  events: Events
  registerProvider(id: string, config: object): void
  registerMcpServer(name: string, config: unknown): void
  on(event: 'before_provider_headers', handler: (event: { headers: object }, context: Context) => void): void
}

interface Context {
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined }
}

export default function extension(pi: Api): void {
  const { [URL_VARIABLE]: url, [LOGS_VARIABLE]: logs, [PROVIDERS_VARIABLE]: named = PROVIDER } = process.env
  if (url === undefined) return
  // The agent's own process loads this too, after the scenario plugin.
  if (!isRegistered(pi.events)) pi.registerProvider(PROVIDER, providerConfig())
  if (logs === undefined) {
    registerRealProvider(pi)
    return
  }
  // A model's name without a provider is looked for among those that have a key.
  for (const id of new Set(['anthropic', 'openai', 'google', named])) {
    if (id !== PROVIDER) pi.registerProvider(id, { baseUrl: url, apiKey: API_KEY })
  }
  registerMcpServers(pi)
  pi.on('before_provider_headers', ({ headers }, { sessionManager }) => {
    const [id, file] = [sessionManager.getSessionId(), sessionManager.getSessionFile()]
    Object.assign(headers, { [SESSION_HEADER]: id })
    const link = join(logs, `log_${id}.jsonl`)
    rmSync(link, { force: true })
    if (file) symlinkSync(resolve(file), link)
  })
}
