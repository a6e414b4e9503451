import {
  type AnyMessage,
  type ClientContext,
  client,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from '@agentclientprotocol/sdk'
import { parseJsonLine } from '../../base/json-lines.ts'
import type { LaunchContext } from '../../core/host.ts'
import type { Invocation } from '../kit/any-program.ts'

export interface ClientHandlers {
  onNotification(method: string, params: unknown): void
  onPermissionRequest(request: RequestPermissionRequest): Promise<RequestPermissionResponse>
}

/** Starts an agent and connects the SDK's client to its stdio. A line that is not JSON-RPC is ordinary output. */
export async function startClient(
  context: LaunchContext,
  { commandLine: [command, ...args], env }: Invocation,
  handlers: ClientHandlers,
): Promise<ClientContext> {
  const { readable, writable: toClient } = new TransformStream<AnyMessage, AnyMessage>()
  const incoming = toClient.getWriter()
  const child = await context.spawn(command, args, {
    env,
    onStdoutLine(line) {
      const message = line.startsWith('{') ? parseJsonLine<AnyMessage>(line) : undefined
      if (message?.jsonrpc !== '2.0') return false
      // The SDK hands over one message in each turn of the event loop, so a later model request would overtake these.
      if ('method' in message && !('id' in message)) handlers.onNotification(message.method, message.params)
      else incoming.write(message).catch(context.fail)
      return true
    },
  })
  const writable = new WritableStream<AnyMessage>({ write: (message) => child.write(`${JSON.stringify(message)}\n`) })
  // The connection is never closed: a request to a dead process stays open, and the core ends it with the exit status.
  const { agent } = client({ name: 'agent-troupe' })
    .onRequest('session/request_permission', ({ params }) => handlers.onPermissionRequest(params))
    .connect({ readable, writable })
  return agent
}

/** Agents often answer "Internal error", and put the cause in the error's data. */
export function describeError(error: unknown): string {
  if (!(error instanceof RequestError) || error.data == null) return (error as Error).message
  const { details = error.data } = error.data as { details?: unknown }
  return `${error.message}: ${typeof details === 'string' ? details : JSON.stringify(details)}`
}

/** Puts the method's name into the error of a request that the agent refuses. */
export function naming<T>(method: string, request: Promise<T>): Promise<T> {
  return request.catch((cause) => {
    throw new Error(`The agent refused ${method}: ${describeError(cause)}`, { cause })
  })
}
