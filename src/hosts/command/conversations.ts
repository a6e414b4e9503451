import type { EventInit, TroupeEvent } from '../../events/types.ts'
import { createConditions } from '../kit/conditions.ts'
import { newestUserText, TurnTracker } from './traffic.ts'

interface OpenPrompt {
  text: string
  /** The conversations in which the model has been shown it. */
  shownIn: Set<TurnTracker>
}

/** Follows the turns of each of a program's conversations, and finds which of them take up a prompt. */
export class Conversations {
  readonly #emit: (event: EventInit) => void
  readonly #sessionOf: (event: TroupeEvent) => string
  readonly #trackers = new Map<string, TurnTracker>()
  readonly #prompts = new Set<OpenPrompt>()
  readonly #conditions = createConditions()

  constructor(emit: (event: EventInit) => void, sessionOf: (event: TroupeEvent) => string) {
    this.#emit = emit
    this.#sessionOf = sessionOf
  }

  /** Resolves when the model has been shown the prompt, and each conversation that had it has ended its turn. */
  follow(text: string): Promise<void> {
    const prompt: OpenPrompt = { text, shownIn: new Set() }
    this.#prompts.add(prompt)
    return this.#conditions.until(() => !this.#prompts.has(prompt))
  }

  idle(): Promise<void> {
    return this.#conditions.until(() => this.#prompts.size === 0 && areIdle(this.#trackers.values()))
  }

  onEvent(event: TroupeEvent): void {
    if (event.type !== 'llm.request' && event.type !== 'llm.response') return
    const tracker = this.#trackerOf(this.#sessionOf(event))
    if (event.type === 'llm.request' && event.side === undefined) this.#offerPrompt(tracker, event)
    tracker.onEvent(event)
    for (const prompt of this.#prompts) {
      if (prompt.shownIn.size > 0 && areIdle(prompt.shownIn)) this.#prompts.delete(prompt)
    }
    this.#conditions.check()
  }

  /** The program has exited, so what is still open will stay unanswered. */
  abandon(): void {
    for (const tracker of this.#trackers.values()) tracker.abandon()
    this.#prompts.clear()
    this.#conditions.check()
  }

  #offerPrompt(tracker: TurnTracker, { request }: TroupeEvent<'llm.request'>): void {
    const said = newestUserText(request)
    const prompt = [...this.#prompts].find(({ text, shownIn }) => !shownIn.has(tracker) && said?.includes(text.trim()))
    if (!prompt) return
    prompt.shownIn.add(tracker)
    tracker.expect(prompt.text)
  }

  #trackerOf(session: string): TurnTracker {
    const tracker = this.#trackers.get(session) ?? new TurnTracker((event) => this.#emit({ ...event, session }))
    this.#trackers.set(session, tracker)
    return tracker
  }
}

function areIdle(trackers: Iterable<TurnTracker>): boolean {
  return [...trackers].every(({ isIdle }) => isIdle)
}
