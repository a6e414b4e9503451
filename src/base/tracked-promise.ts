/** A promise that knows whether anyone waits for it. Its rejection is never an unhandled one: the troupe reports it. */
export class TrackedPromise<T> extends Promise<T> {
  /** The promise that this one was made from by `follow()`. Waiting for this one counts as waiting for that. */
  #source?: TrackedPromise<unknown>
  #awaited = false
  /** Whether it is waited for with a plain `await`, which throws its rejection, and not with a handler. */
  isRethrown = false
  onAwaited?: () => void

  static override get [Symbol.species](): PromiseConstructor {
    return Promise
  }

  static of<T>(work: Promise<T>): TrackedPromise<T> {
    const tracked = new TrackedPromise<T>((resolve, reject) => work.then(resolve, reject))
    tracked.catch(() => {})
    tracked.#awaited = false
    return tracked
  }

  get awaited(): boolean {
    return this.#awaited
  }

  markAwaited(isRethrown = false): void {
    this.#awaited = true
    this.isRethrown = isRethrown
    this.onAwaited?.()
    this.#source?.markAwaited(isRethrown)
  }

  /** `then()` for our own code and Vitest's: it does not count as the test waiting. */
  follow<A, B = never>(
    onValue: (value: T) => A | PromiseLike<A>,
    onError?: (error: unknown) => B | PromiseLike<B>,
  ): TrackedPromise<A | B> {
    const next = TrackedPromise.of(super.then(onValue, onError))
    next.#source = this
    return next
  }

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.markAwaited(String(onError).includes('[native code]'))
    return super.then(onValue, onError)
  }
}
