import type { Json } from '../native.ts'
import type { RunOutput } from './protocol.ts'
import { run } from './run.ts'

declare const Bun: { serve(options: object): { port: number; stop(force: boolean): void } }

/**
 * v1's client exits as soon as its prompt is answered, and that answer overtakes the events that it has yet to print.
 * So it talks to the server through a relay, which keeps the answer back until the last of them is out.
 */
export async function runThroughRelay(args: string[], input: string): Promise<RunOutput> {
  const at = args.indexOf('--attach') + 1
  const subscribed = Promise.withResolvers<void>()
  let stdout = ''
  let check = (): void => {}
  const printed = (text: string): Promise<void> =>
    new Promise((resolve) => {
      check = () => void (stdout.includes(text) && resolve())
      check()
    })

  const relay = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    idleTimeout: 0,
    async fetch(request: Request): Promise<Response> {
      const { method, headers, signal } = request
      const { pathname, search } = new URL(request.url)
      const isPrompt = method === 'POST' && /\/(message|command)$/.test(pathname)
      const body = method === 'GET' ? undefined : await request.arrayBuffer()
      if (isPrompt) await subscribed.promise
      headers.set('accept-encoding', 'identity')
      const response = await fetch(args[at] + pathname + search, { method, headers, body, signal })
      if (pathname === '/event') subscribed.resolve()
      if (!isPrompt || !response.ok) return response
      const answer: Json = await response.json()
      await printed(textOfLastLine(answer))
      return Response.json(answer)
    },
  })
  return run(args.with(at, `http://127.0.0.1:${relay.port}`), input, (soFar) => {
    stdout = soFar
    check()
  }).finally(() => relay.stop(true))
}

/** A text that the client prints in its last line for that reply. */
function textOfLastLine({ info, parts = [] }: Json): string {
  if (info?.error && info.error.name !== 'MessageAbortedError') return '{"type":"error"'
  return parts.findLast(({ type }: Json) => type === 'step-finish')?.id ?? ''
}
