import type { EventInit } from '../../../events/types.ts'
import { type Id, isRequest, type Message, type Params, REVISION_KEY, type Result } from './json-rpc.ts'
import type { Sender } from './protocol.ts'

export interface Request {
  connection: string
  from: Sender
  id: Id
  method: string
  params: Params
  /** Set by whoever wants to hear how it ends. There is no answer if it was cancelled or its server has ended. */
  onEnd?(answer?: Message): void
}

/** Matches the answers between a host and one server to their requests, and makes events of both. */
export class Traffic {
  readonly #server: string
  readonly #emit: (event: EventInit) => void
  readonly #open = new Map<string, Request>()
  /** What the server has asked for in interim results, by its keys. The host answers when it repeats its request. */
  readonly #inputRequests = new Map<string, { method: string; params?: Params }>()

  constructor(server: string, emit: (event: EventInit) => void) {
    this.#server = server
    this.#emit = emit
  }

  /** The host's requests that have no answer yet, oldest first. A subscription is meant to stay open. */
  get unanswered(): Request[] {
    return [...this.#open.values()].filter(({ from, method }) => from === 'host' && method !== 'subscriptions/listen')
  }

  /** Gives the request, if the message is one. */
  add(connection: string, from: Sender, message: Message): Request | undefined {
    const { method } = message
    if (typeof method !== 'string') return void this.#addAnswer(connection, from, message)
    const params = message.params ?? {}
    for (const [key, result] of Object.entries(params.inputResponses ?? {})) {
      const asked = this.#inputRequests.get(key)
      if (this.#inputRequests.delete(key) && asked) this.#emitAnswer(from, asked, { result: result as Result })
    }
    this.#emitMessage(from, method, params)
    if (method === 'notifications/cancelled') this.#take(connection, from, params.requestId)?.onEnd?.()
    if (!isRequest(message)) return undefined
    const request = { connection, from, id: message.id, method, params }
    this.#open.set(keyOf(connection, from, message.id), request)
    return request
  }

  /** From revision 2026-07-28 on, closing an HTTP request is how a host cancels it. Before, the host could resume it. */
  drop(connection: string, id: Id): void {
    if (this.#open.get(keyOf(connection, 'host', id))?.params._meta?.[REVISION_KEY])
      this.add(connection, 'host', { method: 'notifications/cancelled', params: { requestId: id } })
  }

  close(connection: string): void {
    for (const request of this.#open.values())
      if (request.connection === connection) this.#take(connection, request.from, request.id)?.onEnd?.()
  }

  #addAnswer(connection: string, from: Sender, answer: Message): void {
    const request = this.#take(connection, from === 'host' ? 'server' : 'host', answer.id)
    if (!request) return
    this.#emitAnswer(from, request, answer)
    for (const [key, asked] of Object.entries(answer.result?.inputRequests ?? {})) {
      this.#inputRequests.set(key, asked)
      this.#emitMessage(from, String(asked?.method), asked?.params ?? {})
    }
    request.onEnd?.(answer)
  }

  #take(connection: string, from: Sender, id: Message['id']): Request | undefined {
    const key = keyOf(connection, from, id)
    const request = this.#open.get(key)
    this.#open.delete(key)
    return request
  }

  #emitMessage(from: Sender, method: string, params: object): void {
    this.#emit({ type: 'mcp.message', server: this.#server, sender: from, method, params })
  }

  #emitAnswer(from: Sender, { method }: { method: string }, { result, error }: Message): void {
    this.#emit({ type: 'mcp.answer', server: this.#server, sender: from, method, ...(error ? { error } : { result }) })
  }
}

// The official SDK takes "1" for an answer to the request 1.
function keyOf(connection: string, from: Sender, id: Message['id']): string {
  return `${from} ${id} ${connection}`
}
