// Runs inside opencode v1, whose plugins reach their own server over HTTP.
import type { Json } from '../native.ts'
import type { SessionCalls } from './calls.ts'

const SESSION_ROUTE = /^\/session(?:\/(ses[^/]+))?(\/.*)?$/

/** A `prompt_async` request. The server answers it at once, and stores the message later. */
interface AsyncPrompt {
  session?: string
  sentAt: number
  wantsReply: boolean
  /** Identifies its message, once that is stored. */
  message?: string
  end(): void
}

export interface FetchWatcher {
  /** Takes each event of the server. */
  onEvent(event: Json): void
}

/** Reports each request to the server's session routes to `calls`, whichever client a plugin sends it with. */
export function watchFetch(calls: SessionCalls, serverUrl: () => URL | undefined): FetchWatcher {
  const prompts = new Set<AsyncPrompt>()
  const finish = (prompt: AsyncPrompt): void => {
    prompts.delete(prompt)
    prompt.end()
  }

  async function follow(
    send: () => Promise<Response>,
    session: string | undefined,
    body?: Promise<string>,
  ): Promise<Response> {
    const prompt: AsyncPrompt = { session, sentAt: Date.now(), wantsReply: true, end: calls.begin(session) }
    const end = (): void => finish(prompt)
    try {
      if (body) {
        prompt.wantsReply = !/"noReply":\s*true/.test(await body)
        prompts.add(prompt)
      }
      const response = await send()
      // The plugin takes its next step only when it has read the answer.
      if (!body || !response.ok) response.clone().arrayBuffer().then(end, end)
      return response
    } catch (error) {
      end()
      throw error
    }
  }

  globalThis.fetch = new Proxy(fetch, {
    apply(original, self, args: Parameters<typeof fetch>) {
      const [input, init] = args
      const send = (): Promise<Response> => Reflect.apply(original, self, args)
      const url = URL.parse(input instanceof Request ? input.url : String(input))
      const route = url?.origin === serverUrl()?.origin && SESSION_ROUTE.exec(url?.pathname ?? '')
      if (!route) return send()
      if (route[2] !== '/prompt_async') return follow(send, route[1])
      return follow(
        send,
        route[1],
        input instanceof Request ? input.clone().text() : Promise.resolve(String(init?.body)),
      )
    },
  })

  return {
    onEvent({ type, properties }) {
      const own = [...prompts].filter(({ session }) => session === properties?.sessionID)
      if (type === 'server.instance.disposed') prompts.forEach(finish)
      if (type === 'session.error' || type === 'session.deleted') own.forEach(finish)
      // From here on the session's status tells whether it is busy.
      if (type === 'session.status') own.filter(({ message }) => message).forEach(finish)
      if (type !== 'message.updated' || properties.info.role !== 'user') return
      const { id, time } = properties.info
      if (own.some(({ message }) => message === id)) return
      const stored = own.find(({ message, sentAt }) => !message && time.created >= sentAt)
      if (stored) stored.message = id
      if (stored?.wantsReply === false) finish(stored)
    },
  }
}
