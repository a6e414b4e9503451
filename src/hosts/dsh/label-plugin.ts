// Runs inside dsh. Only its DeepSeek client says which session a request is for and whether it is a compaction. This
// gives the requests of its other clients the same headers, which go no further than the agent's own server.
import { AsyncLocalStorage } from 'node:async_hooks'

interface Call {
  sessionId?: string
  purpose?: string
}

interface Context {
  on(name: 'llm/stream', listener: (call: Call, next: () => AsyncIterable<unknown>) => AsyncIterable<unknown>): void
  effect(start: () => () => unknown): void
}

export const name = 'troupe-labels'

export function apply(ctx: Context, { llmUrl }: { llmUrl: string }): void {
  const current = new AsyncLocalStorage<Call>()
  ctx.on('llm/stream', (call, next) => ({
    [Symbol.asyncIterator]() {
      const chunks = next()[Symbol.asyncIterator]()
      return { next: () => current.run(call, () => chunks.next()), return: chunks.return?.bind(chunks) }
    },
  }))

  ctx.effect(() => {
    const { fetch } = globalThis
    globalThis.fetch = (url, init) => {
      const call = current.getStore()
      if (!call || !String(url).startsWith(`${llmUrl}/`)) return fetch(url, init)
      const headers = new Headers(init?.headers)
      if (call.sessionId) headers.set('x-deepseek-harness-session-id', call.sessionId)
      if (call.purpose === 'compaction') headers.set('x-deepseek-harness-compact', '1')
      return fetch(url, { ...init, headers })
    }
    return () => Object.assign(globalThis, { fetch })
  })
}
