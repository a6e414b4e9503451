/**
 * The calls that plugins make on opencode's sessions. A plugin that is handing a message to a session is at work
 * although opencode shows no text of it yet, so the agent is not idle until those calls have ended.
 */
export class SessionCalls {
  readonly #inFlight = new Map<Promise<void>, string | undefined>()
  readonly #counts = new Map<string | undefined, number>()

  /** Returns the function to call when it has ended. A call such as `list` is about no `session`. */
  begin(session: string | undefined): () => void {
    const { promise, resolve } = Promise.withResolvers<void>()
    this.#inFlight.set(promise, session)
    this.#counts.set(session, (this.#counts.get(session) ?? 0) + 1)
    return () => {
      this.#inFlight.delete(promise)
      resolve()
    }
  }

  async finish(only?: string): Promise<number> {
    const matters = (session?: string): boolean => !only || !session || session === only
    const count = [...this.#counts].reduce((sum, [session, calls]) => (matters(session) ? sum + calls : sum), 0)
    await Promise.all([...this.#inFlight].flatMap(([call, session]) => (matters(session) ? call : [])))
    return count
  }
}
