import type { ToolCallUpdate } from '@agentclientprotocol/sdk'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import type { EventInit } from '../../events/types.ts'
import { textOf } from '../kit/content.ts'

type ModelResult = LlmRequest['toolResults'][number]

export interface ToolOutput {
  text: string
  isError: boolean
}

/** Takes off what an agent puts around a result for its model, and finds a failure that only the text shows. */
export type ReadResult = (output: ToolOutput) => ToolOutput

export interface Call {
  id: string
  name: string
  args: unknown
  session: string
  state: 'expected' | 'running' | 'done'
  /** All that ACP has said about it. */
  update?: ToolCallUpdate
  /** The agent made this call by itself, so no model request will have its result. */
  isOwn?: boolean
}

/**
 * Joins the two accounts of each tool call. ACP says when it runs and whether it failed, but may leave out the name,
 * the arguments and the result. The model traffic has those.
 */
export class ToolCalls {
  readonly #emit: (event: EventInit) => void
  readonly #readResult: ReadResult
  readonly #calls: Call[] = []
  /** Updates that came while the model's reply was still being streamed. */
  readonly #early = new Map<string, ToolCallUpdate>()

  constructor(emit: (event: EventInit) => void, readResult: ReadResult = (output) => output) {
    this.#emit = emit
    this.#readResult = readResult
  }

  /** The model has asked for these. */
  expect(session: string, calls: readonly Pick<Call, 'id' | 'name' | 'args'>[]): void {
    for (const { id, name, args } of calls) this.#calls.push({ id, name, args, session, state: 'expected' })
    for (const update of this.#early.values()) {
      const call = this.#findByUpdate(session, update)
      if (!call) continue
      call.update = update
      this.#early.delete(update.toolCallId)
    }
  }

  /** Reports the calls that have not been reported yet. */
  start(session: string): void {
    for (const call of this.open(session).filter(({ state }) => state === 'expected')) {
      call.state = 'running'
      this.#emit({ type: 'tool.call', name: call.name, args: call.args, callId: call.id, session })
    }
  }

  open(session: string): Call[] {
    return this.#calls.filter((call) => call.session === session && call.state !== 'done')
  }

  /** The call that has this id, in the model's spelling or in the agent's. */
  find(id: string): Call | undefined {
    return this.#calls.findLast((call) => call.update?.toolCallId === id || isSameId(id, call.id))
  }

  onUpdate(session: string, update: ToolCallUpdate, isReplyStreaming: boolean): Call | undefined {
    const { toolCallId } = update
    let call = this.#findByUpdate(session, update)
    const merged = { ...(call?.update ?? this.#early.get(toolCallId)), ...withoutNulls(update) }
    if (!call && isReplyStreaming) return void this.#early.set(toolCallId, merged)
    if (!call) {
      call = {
        id: toolCallId,
        name: nameIn(merged),
        args: merged.rawInput ?? {},
        session,
        state: 'expected',
        isOwn: true,
      }
      this.#calls.push(call)
    }
    call.update = merged
    this.start(call.session)
    if (call.isOwn) this.#finishByUpdate(call)
    return call
  }

  onResult({ callId, text, isError }: ModelResult): void {
    const call = this.find(callId)
    if (call) this.#finish(call, { text, isError: isError || call.update?.status === 'failed' })
  }

  /** A turn can end before the model is shown a result, as after a refusal. What ACP said of it then has to do. */
  endTurn(session: string): void {
    this.start(session)
    for (const call of this.open(session)) {
      this.#finishByUpdate(call)
      call.state = 'done'
    }
  }

  // An agent that makes up ids of its own reports the calls in the model's order.
  #findByUpdate(session: string, { toolCallId }: ToolCallUpdate): Call | undefined {
    return this.find(toolCallId) ?? this.open(session).find(({ update }) => !update)
  }

  #finishByUpdate(call: Call): void {
    const { status, content } = call.update ?? {}
    if (status !== 'completed' && status !== 'failed') return
    const text = textOf(content?.flatMap((item) => (item.type === 'content' ? [item.content] : [])))
    this.#finish(call, { text, isError: status === 'failed' })
  }

  #finish(call: Call, output: ToolOutput): void {
    if (call.state === 'done') return
    this.start(call.session)
    call.state = 'done'
    const { name, id: callId, session, update: raw } = call
    this.#emit({ type: 'tool.result', name, ...this.#readResult(output), callId, session, raw })
  }
}

export function nameIn({ name, title, toolCallId }: ToolCallUpdate): string {
  return name ?? title ?? toolCallId
}

/** An agent may put a prefix before the model's id, as in `read_file__call_1`. */
function isSameId(agents: string, models: string): boolean {
  return agents.endsWith(models) && !/[a-z\d]$/i.test(agents.slice(0, -models.length))
}

// In an update, null means that the field has not changed.
function withoutNulls(update: ToolCallUpdate): ToolCallUpdate {
  return Object.fromEntries(Object.entries(update).filter(([, value]) => value !== null)) as ToolCallUpdate
}
