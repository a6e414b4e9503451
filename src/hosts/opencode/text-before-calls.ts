import type { EventInit } from '../../events/types.ts'

/** opencode reports the end of a text only after the tool calls that follow it. This restores the model's order. */
export class TextBeforeCalls {
  readonly #held = new Map<string | undefined, EventInit[]>()
  readonly #emit: (event: EventInit) => void

  constructor(emit: (event: EventInit) => void) {
    this.#emit = emit
  }

  textStarted(session: string): void {
    if (!this.#held.has(session)) this.#held.set(session, [])
  }

  /** An empty text is left out. */
  add(event: EventInit): void {
    const held = this.#held.get(event.session)
    if (event.type === 'message.assistant' || event.type === 'turn.end') {
      this.#held.delete(event.session)
      if (event.type === 'message.assistant' && event.text !== '') this.#emit(event)
      for (const each of held ?? []) this.#emit(each)
      if (event.type === 'turn.end') this.#emit(event)
    } else if (held && (held.length > 0 || event.type === 'tool.call')) held.push(event)
    else this.#emit(event)
  }
}
