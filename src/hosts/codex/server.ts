import type { LaunchContext } from '../../core/host.ts'
import { type StdioHost, spawnStdio } from '../kit/stdio.ts'
import { codexHome } from './config.ts'

/** A notification or, with an `id`, a request of Codex's. */
export interface Message {
  id?: string | number
  method: string
  params: {
    threadId?: string
    turn?: { id: string; status?: string; error?: { message: string } }
    item?: { type: string; tool?: string; status?: string; receiverThreadIds?: string[] }
    requestId?: string | number
    name?: string
    status?: unknown
    error?: string
    serverName?: string
    _meta?: { tool_name?: string; codex_approval_kind?: string }
    permissions?: object
  }
}

interface Answer {
  id: string
  result?: unknown
  error?: { message: string }
}

export interface AppServer extends Pick<StdioHost<unknown>, 'pid' | 'send' | 'closeStdin'> {
  call<Result>(method: string, params?: object): Promise<Result>
}

export async function startServer(
  context: LaunchContext,
  [command, ...args]: readonly [string, ...string[]],
  onMessage: (message: Message) => void,
): Promise<AppServer> {
  const { pid, send, request, closeStdin } = await spawnStdio<Message | Answer>(
    context,
    command,
    [...args, 'app-server'],
    {
      env: { CODEX_HOME: codexHome(context) },
      answers: (message) => ('method' in message ? undefined : message.id),
      onMessage: (message) => 'method' in message && onMessage(message),
    },
  )
  async function call<Result>(method: string, params: object = {}): Promise<Result> {
    const { result, error } = (await request((id) => ({ id, method, params }))) as Answer
    if (error) throw new Error(`Codex refused ${method}: ${error.message}`)
    return result as Result
  }
  await call('initialize', { clientInfo: { name: 'agent-troupe', version: '1' } })
  send({ method: 'initialized' })
  return { pid, send, call, closeStdin }
}
