// Runs inside a worker on Node that takes its tasks on stdin. It notes which of its caller's requests are unanswered,
// which nothing outside the process can see. It only looks on: no byte is held back, and no stream is opened early.

export interface TapSettings {
  /** The worker's own process. Those that it starts load this too. */
  pid: number
  /** Gets a line of JSON for each note. */
  file: string
}

/** An `id` is that of a JSON-RPC request, as JSON. Any other input has the id `''`, and the next output answers it. */
export type TapNote =
  | { type: 'request'; id: string; time: number; method?: string; session?: string; text?: string }
  | { type: 'answer'; id: string; isCancelled?: boolean; error?: string }

interface Message {
  jsonrpc?: string
  id?: unknown
  method?: string
  params?: { sessionId?: string; prompt?: { text?: string }[] }
  result?: { stopReason?: string } | null
  error?: { message?: string; data?: { details?: unknown } }
}

export function start({ pid, file }: TapSettings): void {
  if (process.pid !== pid || !process.getBuiltinModule('node:worker_threads').isMainThread) return
  const { appendFileSync } = process.getBuiltinModule('node:fs')
  const note = (what: TapNote): void => appendFileSync(file, `${JSON.stringify(what)}\n`)
  const open = new Map<string, { session?: string; isCancelled?: boolean }>()

  tapLines('stdin', 'push', ({ jsonrpc, id, method, params }) => {
    const session = params?.sessionId
    if (method === 'session/cancel') for (const each of open.values()) each.isCancelled ||= each.session === session
    if (jsonrpc && (id === undefined || method === undefined)) return
    const key = jsonrpc ? JSON.stringify(id) : ''
    open.set(key, { session })
    const text = Array.isArray(params?.prompt) ? params.prompt.find((part) => part.text)?.text : undefined
    note({ type: 'request', id: key, time: Date.now(), method, session, text })
  })

  tapLines('stdout', 'write', ({ id, method, result, error }) => {
    if (open.delete('')) note({ type: 'answer', id: '' })
    const key = JSON.stringify(id)
    const request = method === undefined && open.get(key)
    if (!request) return
    open.delete(key)
    // Some agents let the abort of their model request escape as an error.
    const isCancelled = error ? request.isCancelled : result?.stopReason === 'cancelled'
    const reason = error && [error.message, error.data?.details].filter((part) => typeof part === 'string').join(': ')
    note({ type: 'answer', id: key, isCancelled, error: reason ?? undefined })
  })
}

/** Calls `onLine` before the stream's method gets the end of that line. A line that is no JSON is an empty message. */
function tapLines(name: 'stdin' | 'stdout', method: 'push' | 'write', onLine: (message: Message) => void): void {
  const decoder = new TextDecoder()
  let unfinished = ''
  const look = (chunk: string | Uint8Array): void => {
    const [first, ...others] = (typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true })).split('\n')
    const lines = [unfinished + first, ...others]
    unfinished = lines.pop() as string
    for (const line of lines) if (line.trim()) onLine(parse(line))
  }
  const property = Object.getOwnPropertyDescriptor(process, name) as PropertyDescriptor
  let isTapped = false
  const get = (): unknown => {
    const stream = property.get?.call(process)
    if (isTapped) return stream
    isTapped = true
    const original = stream[method]
    stream[method] = function (chunk: string | Uint8Array | null, ...rest: unknown[]) {
      try {
        if (chunk) look(chunk)
      } catch {
        // The test is over, and its home is gone.
      }
      return original.call(this, chunk, ...rest)
    }
    return stream
  }
  Object.defineProperty(process, name, { ...property, get })
}

function parse(line: string): Message {
  try {
    return JSON.parse(line) ?? {}
  } catch {
    return {}
  }
}
