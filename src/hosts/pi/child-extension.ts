// Runs inside a pi that another agent has started, points it at its mock and reports its extensions' errors.
// A worker also tells where its log is.
import { existsSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join, resolve } from 'node:path'
import { reportCrashes } from '../kit/report-error.ts'
import { watchExtensionErrors } from './extension-errors.ts'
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
import { writeState } from './worker-state.ts'

interface Api {
  events: Events
  registerProvider(id: string, config: object): void
  registerMcpServer(name: string, config: unknown): void
  on(event: 'before_provider_headers', handler: (event: { headers: object }, context: Context) => void): void
  on(event: 'input', handler: () => void): void
  on(event: 'agent_end', handler: (event: { messages: Answer[] }, context: Context) => void): void
}

interface Answer {
  stopReason?: string
  errorMessage?: string
}

interface Context {
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined }
}

export default function extension(pi: Api): void {
  const { [URL_VARIABLE]: url, [LOGS_VARIABLE]: logs, [PROVIDERS_VARIABLE]: named = PROVIDER } = process.env
  if (url === undefined) return
  // The agent's own process loads this too, after the scenario plugin.
  if (!isRegistered(pi.events)) {
    pi.registerProvider(PROVIDER, providerConfig())
    watchErrors()
  }
  if (logs === undefined) {
    registerRealProvider(pi)
    return
  }
  // A model's name without a provider is looked for among those that have a key.
  for (const id of new Set(['anthropic', 'openai', 'google', named])) {
    if (id !== PROVIDER) pi.registerProvider(id, { baseUrl: url, apiKey: API_KEY })
  }
  registerMcpServers(pi)
  pi.on('input', () => writeState(logs, { isPrompted: true }))
  pi.on('agent_end', ({ messages }, { sessionManager }) => {
    const { stopReason, errorMessage: error } = messages.at(-1) ?? {}
    const status = stopReason === 'aborted' ? 'interrupted' : stopReason === 'error' ? 'failed' : 'completed'
    writeState(logs, {
      ended: { session: sessionManager.getSessionId(), status, ...(status === 'failed' && { error }) },
    })
  })
  pi.on('before_provider_headers', ({ headers }, { sessionManager }) => {
    writeState(logs, {})
    const [id, file] = [sessionManager.getSessionId(), sessionManager.getSessionFile()]
    Object.assign(headers, { [SESSION_HEADER]: id })
    const link = join(logs, `log_${id}.jsonl`)
    rmSync(link, { force: true })
    if (file) symlinkSync(resolve(file), link)
  })
}

// The library beside pi's command line has the same modules as the running pi.
function watchErrors(): void {
  const [, script = ''] = process.argv
  const main = existsSync(script) ? realpathSync(script) : ''
  const library = join(dirname(main), 'index.js')
  if (basename(main) !== 'cli.js' || !existsSync(library)) return
  if (watchExtensionErrors(createRequire(library)(library))) reportCrashes()
}
