import type { RequestPermissionRequest, RequestPermissionResponse } from '@agentclientprotocol/sdk'
import type { LaunchContext } from '../../core/host.ts'
import type { Call } from './tool-calls.ts'

interface OpenAsk {
  request: RequestPermissionRequest
  session: string
  resolve(response: RequestPermissionResponse): void
}

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } }

/** The permission requests that an agent is waiting on. */
export class PermissionAsks {
  readonly #context: Pick<LaunchContext, 'emit' | 'phase'>
  readonly #open = new Map<string, OpenAsk>()
  #count = 0

  constructor(context: Pick<LaunchContext, 'emit' | 'phase'>) {
    this.#context = context
  }

  ask(
    request: RequestPermissionRequest,
    call: Pick<Call, 'name' | 'args' | 'session'>,
  ): Promise<RequestPermissionResponse> {
    const { name: tool, args, session } = call
    const id = `ask-${this.#context.phase}-${++this.#count}`
    return new Promise((resolve) => {
      this.#open.set(id, { request, session, resolve })
      this.#context.emit({ type: 'permission.ask', id, tool, details: { ...request, args }, session, raw: request })
    })
  }

  /** Picks the option that holds for this call alone, if the agent offers one. */
  answer(id: string, allowed: boolean): void {
    const { request, session, resolve } = this.#open.get(id) as OpenAsk
    const verb = allowed ? 'allow' : 'reject'
    const ofKind = (kind: string) => request.options.find((option) => option.kind === kind)
    const option = ofKind(`${verb}_once`) ?? ofKind(`${verb}_always`)
    if (!option && allowed) {
      throw new Error(`The agent offers no way to allow this. Its options are: ${JSON.stringify(request.options)}`)
    }
    this.#open.delete(id)
    this.#context.emit({ type: 'permission.reply', id, allowed, session })
    resolve(option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED)
  }

  /** The protocol has a client answer every open request when it cancels a turn. */
  cancelAll(): void {
    for (const { resolve } of this.#open.values()) resolve(CANCELLED)
    this.#open.clear()
  }
}
