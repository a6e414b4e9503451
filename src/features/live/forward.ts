import { type Actions, jsonActions, type LiveOutcome, type ModelCall } from '../../../mock-llm/internal.ts'
import { messageOf } from '../../base/values.ts'
import { hideKey } from './key.ts'
import type { Pricer } from './prices.ts'
import { KeyEcho, ResponseReader } from './response-reader.ts'
import { send, type Upstream } from './send.ts'

const HEADERS = ['content-type', 'retry-after', 'retry-after-ms', 'x-should-retry']
// No byte of the request has left, and another try will go the same way.
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EPROTO|ERR_PROXY)$|CERT|^ERR_(SSL|TLS)_/

export interface ForwardOptions extends Upstream {
  price: Pricer
  /** Called once, whoever ends the request. */
  onEnd(status: string, outcome: LiveOutcome): void
  fail(reason: string): void
}

/**
 * Streams the provider's response to the host, and returns the actions that end it. A failure before the response has
 * begun is thrown, and a later one goes to `fail`.
 */
export async function forward(call: ModelCall, options: ForwardOptions): Promise<Actions> {
  const { endpoint, liveFormat, price, onEnd, fail } = options
  const { exchange, format } = call
  const reader = new ResponseReader(liveFormat, endpoint.key)
  const over = new AbortController()
  let reached = false
  let isFree = false
  exchange.report = (status) => {
    over.abort()
    const { model, usage, cost: stated } = reader.reply
    const cost = usage ? price(usage, model, stated) : isFree ? 0 : undefined
    const outcome: LiveOutcome = {
      reached,
      ...(model && { model }),
      ...(usage && { usage }),
      ...(cost !== undefined && { cost }),
    }
    onEnd(status, outcome)
    return { ...reader.content(), live: outcome }
  }

  let response: Response
  try {
    response = await send(call, options, over.signal)
  } catch (error) {
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException
    const message = hideKey(
      `The provider at ${endpoint.url} did not answer: ${messageOf(cause) || cause.code}.`,
      endpoint.key,
    )
    isFree = NEVER_CONNECTED.test(String(cause.code))
    if (isFree) throw new Error(message)
    return jsonActions(502, format.renderError({ status: 502, message }), 'error')
  }

  const { status, ok } = response
  reached = status < 300 || status >= 400
  isFree = !ok
  if (!reached) {
    throw new Error(
      `${endpoint.url} redirects (HTTP ${status}). The key is not sent on: give the final address as baseUrl.`,
    )
  }
  const kept = [...response.headers].filter(([name]) => HEADERS.includes(name))
  const headers = Object.fromEntries(kept.map(([name, value]) => [name, hideKey(value, endpoint.key)]))
  const head = { type: 'head', status, headers } as const
  const write = (text: string) => ({ type: 'write', frames: [text], parts: [] }) as const
  const end = () => {
    const { hasError, isWhole } = reader.reply
    return { type: 'end', status: !ok || hasError ? 'error' : isWhole ? 'replied' : 'disconnected' } as const
  }

  try {
    if (!response.body || !headers['content-type']?.includes('text/event-stream')) {
      return [head, write(reader.whole(await response.text())), end()]
    }
    await exchange.play([head])
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      await exchange.play([write(reader.stream(piece))])
    }
    return [write(reader.end()), end()]
  } catch (error) {
    if (error instanceof KeyEcho) fail("The provider's reply spelled out the key, so it was cut off.")
    return [{ type: 'cut' }]
  }
}
