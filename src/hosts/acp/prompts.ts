import type { ClientContext } from '@agentclientprotocol/sdk'
import { describeError } from './client.ts'
import type { SessionTracker } from './tracker.ts'

/** Sends one prompt at a time. Some agents drop the running turn when they get another. */
export class PromptQueue {
  readonly #agent: ClientContext
  readonly #sessionId: string
  readonly #tracker: SessionTracker
  #last = Promise.resolve()
  #unfinished = 0
  #isCancelling = false

  constructor(agent: ClientContext, sessionId: string, tracker: SessionTracker) {
    this.#agent = agent
    this.#sessionId = sessionId
    this.#tracker = tracker
  }

  add(text: string): void {
    this.#unfinished++
    this.#last = this.#last.then(() => this.#run(text))
  }

  idle(sessions: 'main' | 'all'): Promise<void> {
    return this.#tracker.conditions.until(() => this.#unfinished === 0 && !this.#tracker.isBusy(sessions))
  }

  cancel(): Promise<void> {
    this.#isCancelling = !this.#tracker.cancelUnprompted() && this.#unfinished > 0
    return this.#agent.notify('session/cancel', { sessionId: this.#sessionId })
  }

  /** An agent overlooks a cancel that comes before it has begun the turn. */
  repeatCancel(): void {
    if (this.#isCancelling) void this.cancel()
  }

  async #run(text: string): Promise<void> {
    const tracker = this.#tracker
    await tracker.conditions.until(() => !tracker.isBusy('main'))
    tracker.startPrompt(text)
    const request = this.#agent.request('session/prompt', {
      sessionId: this.#sessionId,
      prompt: [{ type: 'text', text }],
    })
    const [outcome] = await Promise.allSettled([request])
    const wasCancelled = this.#isCancelling
    this.#isCancelling = false
    this.#unfinished--
    if (outcome.status === 'fulfilled') {
      const status = outcome.value?.stopReason === 'cancelled' ? 'interrupted' : 'completed'
      tracker.endPrompt(status, undefined, outcome.value)
    } else if (wasCancelled) {
      // Some agents let the abort of their model request escape as an error.
      tracker.endPrompt('interrupted')
    } else {
      tracker.endPrompt('failed', describeError(outcome.reason))
    }
  }
}
