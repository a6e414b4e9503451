import type { Mock } from '../core/mock.ts'
import type { Intercept } from './intercept.ts'
import { type Listener, listen } from './listen.ts'

/** A port that one mock after another answers on, for a client that outlives them. Its connections stay open. */
export class SharedPort {
  /** False once the port has been closed or has had an outage, or a request has come while no mock was there. */
  isSound = true
  #current?: { mock: Mock; intercept?: Intercept }
  #listener?: Listener

  /** In place of `listen()`. Closing the result closes the port, unless `detach()` has come first. */
  readonly listen: typeof listen = async (mock, port, intercept) => {
    const current = { mock, intercept }
    this.#current = current
    this.#listener ??= await listen(this.#front(mock), port, async (...args) => {
      return (await this.#current?.intercept?.(...args)) ?? false
    })
    return { url: this.#listener.url, close: async () => (this.#current === current ? this.close() : undefined) }
  }

  detach(): void {
    this.#current = undefined
  }

  async close(): Promise<void> {
    this.isSound = false
    await this.#listener?.close()
  }

  #front(first: Mock): Mock {
    return {
      ...first,
      route: (incoming) => (this.#current?.mock ?? first).route(incoming),
      fail: (error) => this.#current?.mock.fail(error),
      serve: async (incoming, connection, routed) => {
        const refuse = (ms: number): void => {
          this.isSound = false
          connection.refuse?.(ms)
        }
        if (this.#current) return this.#current.mock.serve(incoming, { ...connection, refuse }, routed)
        this.isSound = false
        connection.cut()
      },
    }
  }
}
