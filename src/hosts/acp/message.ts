/** Joins the chunks in which an agent sends a message. Unless they have ids, ACP does not mark where one ends. */
export class AgentMessage {
  readonly #report: (text: string) => void
  #text = ''
  #id?: string
  /** The part of a reported reply that may still come as chunks. */
  #ahead = ''

  constructor(report: (text: string) => void) {
    this.#report = report
  }

  add(chunk: string, id?: string | null): void {
    if (id && id !== this.#id) {
      this.flush()
      this.#id = id
    }
    if (this.#ahead.startsWith(chunk)) this.#ahead = this.#ahead.slice(chunk.length)
    else this.#text += chunk
  }

  flush(): void {
    const text = this.#text
    this.#text = ''
    if (text.trim()) this.#report(text)
  }

  /** The model has been asked again, so the chunks that follow are of another reply. */
  startNext(keep: boolean): void {
    if (keep) this.flush()
    this.#text = ''
    this.#ahead = ''
  }

  /** Reports the model's reply in place of its chunks, whether those have come yet or not. */
  replace(reply: string): void {
    this.#ahead = reply.startsWith(this.#text) ? reply.slice(this.#text.length) : ''
    this.#text = reply
    this.flush()
  }
}
