import { setMaxListeners } from 'node:events'
import { checkFields, type Rule } from '../../src/base/checks.ts'
import { createMock } from '../core/mock.ts'
import { RULES } from '../core/options.ts'
import { type Incoming, isExtraRoute } from '../core/route.ts'
import { isScriptPath, loadScript } from '../file/index.ts'
import { decodeBody } from '../http/read-body.ts'
import { connectInProcess } from './connection.ts'
import { loadMsw } from './load.ts'
import type { MockLlmHandlers, MockLlmHandlersOptions } from './types.ts'

const { port: _port, handlers: _handlers, ...SHARED_RULES } = RULES
const BASE_URL: Rule = [
  'an http or https URL',
  (value) => typeof value === 'string' && /^https?:\/\//.test(value) && URL.canParse(value),
]

export async function createHandlers(given: MockLlmHandlersOptions): Promise<MockLlmHandlers> {
  checkFields(given, { ...SHARED_RULES, baseUrl: BASE_URL, allRoutes: RULES.strict }, 'mockLlmHandlers(options)')
  const { baseUrl, allRoutes, script, ...options } = given
  const { http } = await loadMsw('mockLlmHandlers()')
  const mock = createMock({ ...options, script: isScriptPath(script) ? await loadScript(script) : script })
  const prefix = baseUrl === undefined ? '' : new URL(baseUrl).href.replace(/\/?$/, '/')
  const closing = new AbortController()
  // One listener for each open request.
  // Node refuses the signal of happy-dom, which has no limit on its listeners.
  if (!('happyDOM' in globalThis)) setMaxListeners(0, closing.signal)

  const handler = http.all(
    // Early versions of msw 2 take no function here.
    new RegExp(`^${prefix.replaceAll(/\W/g, '\\$&')}`),
    async ({ request }) => {
      const incoming = await readIncoming(request)
      // A handler cannot tell whether a later one would answer.
      if (!allRoutes && isExtraRoute(incoming.path)) return undefined
      const routed = mock.route(incoming)
      if (routed.type === 'stray' && routed.isUnknownRoute) return undefined
      if (closing.signal.aborted || request.signal.aborted) return Response.error()

      const { connection, response } = connectInProcess(request, closing.signal)
      mock.serve(incoming, connection, routed).catch(() => connection.cut())
      return response
    },
  )

  const close = async (): Promise<void> => {
    mock.close()
    closing.abort()
  }
  const { requests, unusedSteps, add, verify } = mock
  return { handlers: [handler], requests, unusedSteps, add, verify, close, [Symbol.asyncDispose]: close }
}

async function readIncoming(request: Request): Promise<Incoming> {
  const { pathname, search } = new URL(request.url)
  const headers = Object.fromEntries(request.headers)
  // A clone, because a later handler may want the body.
  const body = await decodeBody(Buffer.from(await request.clone().arrayBuffer()), headers['content-encoding'])
  return { method: request.method, path: pathname + search, headers, body }
}
