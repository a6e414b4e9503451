import type { Connection } from '../core/exchange.ts'

/** A connection that ends in a `Response`, which is there once the head is. `closing` breaks it. */
export function connectInProcess(
  request: Request,
  closing: AbortSignal,
): { connection: Connection; response: Promise<Response> } {
  const response = Promise.withResolvers<Response>()
  const listeners: (() => void)[] = []
  let state: 'open' | 'ended' | 'cut' = 'open'
  let stream: ReadableStreamDefaultController<Uint8Array>

  const leave = (next: 'ended' | 'cut'): void => {
    state = next
    closing.removeEventListener('abort', cut)
    request.signal.removeEventListener('abort', hangUp)
  }
  // An error empties the queue, so it has to wait until all that was written has been read.
  const breakIfDrained = (): void => {
    if (state === 'cut' && stream.desiredSize === 0) stream.error(new TypeError('terminated'))
  }
  const cut = (): void => {
    if (state !== 'open') return
    leave('cut')
    response.resolve(Response.error())
    breakIfDrained()
  }
  const hangUp = (): void => {
    for (const listener of listeners) listener()
    cut()
  }
  const write = (data: string): void => {
    // Also when it is empty, since msw holds the headers back until the first chunk.
    if (state === 'open') stream.enqueue(Buffer.from(data))
  }

  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        stream = controller
      },
      pull: breakIfDrained,
      cancel: hangUp,
    },
    { highWaterMark: 0 },
  )
  closing.addEventListener('abort', cut)
  request.signal.addEventListener('abort', hangUp)

  const connection: Connection = {
    // msw ends an unframed body by closing its socket, so a client would take a cut for a clean end.
    head: (status, headers) =>
      response.resolve(new Response(body, { status, headers: { ...headers, 'transfer-encoding': 'chunked' } })),
    write,
    end(data) {
      if (state !== 'open') return
      if (data) write(data)
      leave('ended')
      stream.close()
    },
    cut,
    onClose: (listener) => listeners.push(listener),
  }
  return { connection, response: response.promise }
}
