import {
  type Answer,
  httpError,
  type LlmRequest,
  repeat,
  type Script,
  text,
  toolCall,
} from '../../../mock-llm/index.ts'
import { type Call, SUBAGENT_TASK } from './tool-calls.ts'

/** How often the model is asked again after it has finished, before it takes the turn for endless. */
const PATIENCE = 4

/** Makes the calls that are planned for a turn, and then ends the turn. */
export class Model {
  readonly script: Script = [repeat((request) => this.#answer(request), { optional: true })]
  /** Those since `plan()`. */
  requests: LlmRequest[] = []
  subagentRequests: LlmRequest[] = []
  #choose?: (request: LlmRequest) => Call[]
  #calls: Call[] = []
  #endings = 0

  /** Something has kept the turn going, until the model ended it with an error. */
  get gaveUp(): boolean {
    return this.#endings > PATIENCE
  }

  /** `choose` gets the first request of the next turn. */
  plan(choose: (request: LlmRequest) => Call[] = () => []): void {
    this.#choose = choose
    this.#endings = 0
    this.requests = []
    this.subagentRequests = []
  }

  #answer(request: LlmRequest): Answer {
    if (request.messages.some(({ role, text }) => role === 'user' && text.includes(SUBAGENT_TASK))) {
      this.subagentRequests.push(request)
      return this.subagentRequests.length > PATIENCE ? httpError(400) : finishTask(request)
    }
    if (this.requests.push(request) === 1) this.#calls = this.#choose?.(request) ?? []
    const call = this.#calls.shift()
    if (call) return toolCall(call.name, call.args, { allowUnoffered: true })
    this.#endings++
    return this.gaveUp ? httpError(400, { message: 'The turn never ends' }) : text('Done.', { allowMismatch: true })
  }
}

// Some hosts go on asking a subagent until it calls the tool that ends its task.
function finishTask({ tools }: LlmRequest): Answer {
  const finish = tools.find(({ name }) => name === 'complete_task')
  if (!finish) return text('Ready.', { allowMismatch: true })
  const { required = [] } = finish.parameters as { required?: string[] }
  return toolCall(finish.name, Object.fromEntries(required.map((name) => [name, 'Ready.'])))
}
