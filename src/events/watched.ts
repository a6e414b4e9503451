/** A promise that knows whether anyone waits for it. Its rejection is never an unhandled one: the troupe reports it. */
export class Watched<T> extends Promise<T> {
  awaited = false

  static override get [Symbol.species](): PromiseConstructor {
    return Promise
  }

  static of<T>(work: Promise<T>): Watched<T> {
    const watched = new Watched<T>((resolve, reject) => work.then(resolve, reject))
    watched.catch(() => {})
    watched.awaited = false
    return watched
  }

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.awaited = true
    return super.then(onValue, onError)
  }
}
