import type { LlmRequest } from '../../../mock-llm/index.ts'
import { SessionEvents } from '../../events/session-events.ts'
import type { UserMessage } from '../../events/traffic.ts'
import type { EventInit, TroupeEvent } from '../../events/types.ts'
import { createConditions } from '../kit/conditions.ts'

interface OpenPrompt {
  text: string
  /** The sessions in which the model has been shown it. */
  shownIn: Set<string>
}

/** Follows the turns of each of a program's conversations, and finds which of them take up a prompt. */
export class Conversations {
  readonly #events: SessionEvents
  readonly #sessionOf: (event: TroupeEvent) => string
  readonly #prompts = new Set<OpenPrompt>()
  readonly #conditions = createConditions()

  constructor(emit: (event: EventInit) => void, sessionOf: (event: TroupeEvent) => string) {
    this.#events = new SessionEvents({ emit, retries: true, userMessage: (...args) => this.#readMessage(...args) })
    this.#sessionOf = sessionOf
  }

  /** Resolves when the model has been shown the prompt, and each conversation that had it has ended its turn. */
  follow(text: string): Promise<void> {
    const prompt: OpenPrompt = { text, shownIn: new Set() }
    this.#prompts.add(prompt)
    return this.#conditions.until(() => !this.#prompts.has(prompt))
  }

  idle(): Promise<void> {
    return this.#conditions.until(() => this.#prompts.size === 0 && !this.#events.isInTurn())
  }

  onEvent(event: TroupeEvent): void {
    if (event.type !== 'llm.request' && event.type !== 'llm.response') return
    this.#events.onTraffic({ ...event, session: this.#sessionOf(event) })
    for (const prompt of this.#prompts) {
      if (prompt.shownIn.size > 0 && !this.#events.isInTurn([...prompt.shownIn])) this.#prompts.delete(prompt)
    }
    this.#conditions.check()
  }

  /** The program has exited, so what is still open will stay unanswered. */
  async abandon(): Promise<void> {
    const error = 'The program exited before the model had finished.'
    await this.#events.finish({ type: 'turn.end', status: 'failed', error })
    this.#prompts.clear()
    this.#conditions.check()
  }

  // Only the last user message counts, since those before it may be left over from turns that failed.
  #readMessage({ messages }: LlmRequest, session: string): UserMessage | undefined {
    const newest = messages.findLast(({ role }) => role === 'user' || role === 'assistant')
    if (newest?.role !== 'user') return undefined
    const { text } = newest
    const prompt = [...this.#prompts].find((each) => !each.shownIn.has(session) && text.includes(each.text.trim()))
    prompt?.shownIn.add(session)
    return { text, source: prompt ? 'user' : 'program' }
  }
}
