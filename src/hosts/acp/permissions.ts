import type { PermissionOption, RequestPermissionRequest, RequestPermissionResponse } from '@agentclientprotocol/sdk'
import type { LaunchContext } from '../../core/host.ts'
import { choicesFor, fromQuestionTool, type ToolQuestion } from '../kit/questions.ts'
import type { Call } from './tool-calls.ts'

type Context = Pick<LaunchContext, 'emit' | 'ask' | 'phase'>

interface OpenAsk {
  request: RequestPermissionRequest
  session: string
  resolve(response: RequestPermissionResponse): void
}

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } }

/** The permission requests that an agent is waiting on. */
export class PermissionAsks {
  readonly #context: Context
  readonly #open = new Map<string, OpenAsk>()
  #count = 0

  constructor(context: Context) {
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
      // ACP has only this request for putting something to the user, so Qwen Code sends its questions in it.
      const questions = request.toolCall._meta?.qwenQuestions as ToolQuestion[] | undefined
      if (questions) this.#askQuestions(id, questions)
      else
        this.#context.emit({ type: 'permission.ask', id, tool, details: { ...request, args }, session, raw: request })
    })
  }

  /** Picks the option that holds for this call alone, if the agent offers one. */
  answer(id: string, allowed: boolean): void {
    const { request, session, resolve } = this.#open.get(id) as OpenAsk
    const option = findOption(request, allowed)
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

  #askQuestions(id: string, questions: readonly ToolQuestion[]): void {
    const { request, session, resolve } = this.#open.get(id) as OpenAsk
    this.#context.ask({ ...fromQuestionTool(questions), session, raw: request }, (fields) => {
      this.#open.delete(id)
      const { optionId } = findOption(request, fields !== undefined) ?? {}
      const answers = fields && { ...questions.map((each) => choicesFor(each, fields).join(', ')) }
      resolve(optionId ? { outcome: { outcome: 'selected', optionId }, ...(answers && { answers }) } : CANCELLED)
    })
  }
}

function findOption({ options }: RequestPermissionRequest, allowed: boolean): PermissionOption | undefined {
  const ofKind = (suffix: string) => options.find(({ kind }) => kind === `${allowed ? 'allow' : 'reject'}_${suffix}`)
  return ofKind('once') ?? ofKind('always')
}
