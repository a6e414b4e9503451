import { Worker } from 'node:worker_threads'
import { ownProgram } from '../../../base/own-file.ts'
import { type Answer, type HeldCall, receiveCalls } from '../linux/held-call.ts'
import type { ThreadMethods } from './thread-main.ts'

interface Reply {
  result?: unknown
  error?: { message: string; code?: string }
}

/** The main thread's handle on a thread that starts programs. It serves one cell at a time. */
export class Thread {
  /** Answers the calls of the thread and of all that it has started. */
  decide: (call: HeldCall) => Answer = () => 'allow'
  /** Resolves with the error code if the thread could not get its filter. */
  readonly unfiltered: Promise<string | undefined>
  readonly #worker = new Worker(ownProgram('./thread-main', import.meta.url), { trackUnmanagedFds: false })
  readonly #waiting: ((reply: Reply) => void)[] = []
  #stopReceiving?: () => void

  constructor() {
    this.#worker.on('message', (reply: Reply) => this.#waiting.shift()?.(reply))
    this.unfiltered = this.call('filter').then(({ listener, obstacle }) => {
      if (listener !== undefined) this.#stopReceiving = receiveCalls(listener, (call) => this.decide(call))
      return obstacle
    })
  }

  call<Name extends keyof ThreadMethods>(
    method: Name,
    ...[argument]: Parameters<ThreadMethods[Name]>
  ): Promise<ReturnType<ThreadMethods[Name]>> {
    this.#worker.postMessage({ method, argument })
    return new Promise((resolve, reject) => {
      this.#waiting.push(({ result, error }) =>
        error ? reject(Object.assign(new Error(error.message), error)) : resolve(result as never),
      )
    })
  }

  end(): void {
    this.#stopReceiving?.()
    void this.#worker.terminate()
  }
}
