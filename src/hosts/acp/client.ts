import {
  type AnyMessage,
  type AnyResponse,
  type ClientContext,
  client,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from '@agentclientprotocol/sdk'
import { parseJsonLine } from '../../base/json-lines.ts'
import { isRecord, show } from '../../base/values.ts'
import type { LaunchContext } from '../../core/host.ts'
import type { Invocation } from '../kit/any-program.ts'

export interface ClientHandlers {
  onNotification(method: string, params: unknown): void
  /** The agent has answered a request. */
  onAnswer(): void
  onPermissionRequest(request: RequestPermissionRequest): Promise<RequestPermissionResponse>
}

export interface AcpClient {
  agent: ClientContext
  /** Sends a request, and calls `onAnswer` before any message that follows the answer is handled. */
  send(method: string, params: object, onAnswer: (answer: AnyResponse) => void): void
}

/**
 * Starts an agent and connects the SDK's client to its stdio. A line that is not JSON-RPC is ordinary output.
 *
 * The SDK hands a message over only in a later turn of the event loop, when other messages and model requests may have
 * overtaken it. So each message that becomes an event is handled here, in the order of the wire.
 */
export async function startClient(
  context: LaunchContext,
  { commandLine: [command, ...args], env }: Invocation,
  handlers: ClientHandlers,
): Promise<AcpClient> {
  const { readable, writable: toClient } = new TransformStream<AnyMessage, AnyMessage>()
  const incoming = toClient.getWriter()
  const waiting = new Map<unknown, (answer: AnyResponse) => void>()
  let count = 0
  const write = (message: object): void => child.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)

  function onMessage(message: AnyMessage): void {
    const leaveToSdk = (): void => void incoming.write(message).catch(context.fail)
    if (!('method' in message)) {
      handlers.onAnswer()
      const onAnswer = waiting.get(message.id) ?? leaveToSdk
      waiting.delete(message.id)
      onAnswer(message)
    } else if (!('id' in message)) {
      handlers.onNotification(message.method, message.params)
    } else if (message.method === 'session/request_permission') {
      askForPermission(message.params).then((result) => write({ id: message.id, result }), context.fail)
    } else leaveToSdk()
  }

  async function askForPermission(params: unknown): Promise<RequestPermissionResponse> {
    if (isRecord(params) && isRecord(params.toolCall) && Array.isArray(params.options))
      return handlers.onPermissionRequest(params as RequestPermissionRequest)
    throw new Error(`${context.name} sent a session/request_permission without toolCall or options: ${show(params)}`)
  }

  const child = await context.spawn(command, args, {
    env,
    onStdoutLine(line) {
      const message = line.startsWith('{') ? parseJsonLine<AnyMessage>(line) : undefined
      if (message?.jsonrpc !== '2.0') return false
      onMessage(message)
      return true
    },
  })
  // The connection is never closed: a request to a dead process stays open, and the core ends it with the exit status.
  const { agent } = client({ name: 'agent-troupe' }).connect({ readable, writable: new WritableStream({ write }) })
  return {
    agent,
    send(method, params, onAnswer) {
      const id = `troupe-${++count}`
      waiting.set(id, (answer) => onAnswer(checked(answer)))
      write({ id, method, params })
    },
  }
}

/** As the SDK does, this takes an answer for an error unless it has exactly one of `result` and `error`. */
function checked(answer: AnyResponse): AnyResponse {
  const { result, error } = answer as { result?: unknown; error?: unknown }
  if (result === undefined ? isRecord(error) : error === undefined) return answer
  const message = 'Its answer is not JSON-RPC, which has either a result or an error'
  return { jsonrpc: '2.0', id: answer.id, error: { code: -32600, message, data: answer } }
}

/** Agents often answer "Internal error", and put the cause in the error's data. */
export function describeError({ message, data }: { message: string; data?: unknown }): string {
  if (data == null) return message
  const { details = data } = data as { details?: unknown }
  return `${message}: ${typeof details === 'string' ? details : JSON.stringify(details)}`
}

/** Puts the method's name into the error of a request that the agent refuses. */
export function naming<T>(method: string, request: Promise<T>): Promise<T> {
  return request.catch((cause) => {
    throw new Error(`The agent refused ${method}: ${describeError(cause)}`, { cause })
  })
}
