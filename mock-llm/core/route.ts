import { messageOf } from '../../src/base/values.ts'
import type { Envelope } from '../conversation/journal.ts'
import type { ParsedRequest, ProviderError, Target, WireFormat } from '../wire/format.ts'
import { fallbackFormat, formats } from '../wire/registry.ts'
import { NotStored, type Store } from '../wire/store.ts'
import { requestTokens } from '../wire/tokens.ts'

/** An HTTP request, whatever carried it. */
export interface Incoming extends Envelope {
  readonly method: string
  /** The decoded body, or why the transport could not read it. */
  readonly body: Buffer | ProviderError
}

export type Routed =
  | {
      readonly type: 'model'
      readonly format: WireFormat
      readonly parsed: ParsedRequest
      readonly inputTokens: number
    }
  | { readonly type: 'sideRoute'; readonly body: unknown }
  | {
      readonly type: 'stray'
      readonly format: WireFormat
      readonly error: ProviderError
      readonly isUnknownRoute?: boolean
    }

export function route({ method, path, headers, body }: Incoming, store: Store): Routed {
  const { pathname, query } = splitPath(path)
  const target: Target = { method, pathname, query, headers }
  const format = formats.find((candidate) => candidate.accepts(target))
  const clientFormat = format ?? formats.find((candidate) => candidate.recognises?.(target)) ?? fallbackFormat
  if (!Buffer.isBuffer(body)) return { type: 'stray', format: clientFormat, error: body }

  try {
    if (!format) return routeOther(target, body.toString(), clientFormat, store)
    const parsed = format.parse(JSON.parse(body.toString()), target, store)
    return { type: 'model', format, parsed, inputTokens: requestTokens(parsed, body.length, format.provider) }
  } catch (error) {
    const message = error instanceof SyntaxError ? `The body is not JSON: ${error.message}` : messageOf(error)
    return { type: 'stray', format: clientFormat, error: { status: error instanceof NotStored ? 404 : 400, message } }
  }
}

export function isExtraRoute(path: string): boolean {
  const { pathname } = splitPath(path)
  return formats.some(({ extraRoutes }) => extraRoutes?.test(pathname))
}

function splitPath(path: string): Pick<Target, 'pathname' | 'query'> {
  const mark = path.includes('?') ? path.indexOf('?') : path.length
  return { pathname: path.slice(0, path[mark - 1] === '/' ? mark - 1 : mark), query: path.slice(mark + 1) }
}

function routeOther(target: Target, body: string, clientFormat: WireFormat, store: Store): Routed {
  for (const format of [clientFormat, ...formats]) {
    const answer = format.answerSideRoute(target, body, store)
    if (answer !== undefined) return { type: 'sideRoute', body: answer }
  }

  const endpoints = formats.map(({ endpoint }) => endpoint).join(', ')
  const message = `The mock LLM has no such route. It serves POST ${endpoints} under any base path.`
  return { type: 'stray', format: clientFormat, error: { status: 404, message }, isUnknownRoute: true }
}
