import type { AnyResponse, PromptResponse } from '@agentclientprotocol/sdk'
import { type AcpClient, describeError } from './client.ts'
import type { SessionTracker } from './tracker.ts'

/** Sends one prompt at a time. Some agents drop the running turn when they get another. */
export class PromptQueue {
  readonly #client: AcpClient
  /** What the agent calls the session. */
  sessionId: string
  readonly #tracker: SessionTracker
  #last = Promise.resolve()
  #unfinished = 0
  #isCancelling = false

  constructor(client: AcpClient, sessionId: string, tracker: SessionTracker) {
    this.#client = client
    this.sessionId = sessionId
    this.#tracker = tracker
  }

  add(text: string): void {
    this.#unfinished++
    this.#last = this.#last.then(() => this.#run(text))
  }

  /** Does something after the prompts so far, and before the next. */
  between(work: () => Promise<void>): Promise<void> {
    const done = this.#last.then(work)
    this.#last = done.catch(() => {})
    return done
  }

  idle(sessions: 'main' | 'all'): Promise<void> {
    return this.#tracker.conditions.until(() => this.#unfinished === 0 && !this.#tracker.isBusy(sessions))
  }

  cancel(): Promise<void> {
    this.#isCancelling = !this.#tracker.cancelUnprompted() && this.#unfinished > 0
    return this.#client.agent.notify('session/cancel', { sessionId: this.sessionId })
  }

  /** An agent overlooks a cancel that comes before it has begun the turn. */
  repeatCancel(): void {
    if (this.#isCancelling) void this.cancel()
  }

  async #run(text: string): Promise<void> {
    const tracker = this.#tracker
    await tracker.conditions.until(() => !tracker.isBusy('main'))
    tracker.startPrompt(text)
    await new Promise<void>((resolve) => {
      const params = { sessionId: this.sessionId, prompt: [{ type: 'text', text }] }
      this.#client.send('session/prompt', params, (answer) => resolve(this.#end(answer)))
    })
  }

  #end(answer: AnyResponse): void {
    const tracker = this.#tracker
    const wasCancelled = this.#isCancelling
    this.#isCancelling = false
    this.#unfinished--
    if (!('error' in answer)) {
      const status = (answer.result as PromptResponse | null)?.stopReason === 'cancelled' ? 'interrupted' : 'completed'
      tracker.endPrompt(status, undefined, answer.result)
    } else if (wasCancelled) {
      // Some agents let the abort of their model request escape as an error.
      tracker.endPrompt('interrupted')
    } else {
      tracker.endPrompt('failed', describeError(answer.error))
    }
  }
}
