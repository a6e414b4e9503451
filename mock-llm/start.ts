import type { LlmRequest } from './conversation/request.ts'
import { createMock, type Mock, type MockHooks } from './core/mock.ts'
import { type MockLlmOptions, validateOptions } from './core/options.ts'
import { isScriptPath, loadScript } from './file/index.ts'
import { type Listener, listen } from './http/listen.ts'
import type { Step } from './script/steps.ts'

/**
 * A running mock LLM server.
 *
 * @example
 * await using llm = await startMockLlm({ script: [text('hi')] })
 * await runAgent({ baseURL: llm.url })
 * llm.verify()
 */
export interface MockLlm {
  /** Such as `http://127.0.0.1:49152`. It has no path, and any base path may be added. */
  readonly url: string
  /** Every model request so far, oldest first. */
  readonly requests: readonly LlmRequest[]
  /** Describes the steps that no request has taken yet. */
  unusedSteps(): string[]
  /** Appends steps to the script. */
  add(...steps: Step[]): void
  /** Throws the first failure or, if there was none, that steps are unused. */
  verify(): void
  /** Stops the server and ends held and stalled connections. It does not verify. */
  close(): Promise<void>
  [Symbol.asyncDispose](): Promise<void>
}

/**
 * Starts a server on loopback that answers model requests from a script.
 *
 * @example
 * const llm = await startMockLlm({ script: [toolCall('read', { path: 'a.txt' }), text('done')] })
 * const client = new OpenAI({ baseURL: `${llm.url}/v1`, apiKey: 'any' })
 */
export function startMockLlm(options: MockLlmOptions = {}): Promise<MockLlm> {
  return startServer(options)
}

export async function startServer(options: MockLlmOptions, hooks?: MockHooks, open = listen): Promise<MockLlm> {
  validateOptions(options)
  const script = isScriptPath(options.script) ? await loadScript(options.script) : options.script
  const mock = createMock({ ...options, script }, hooks)
  const server = await serve(mock, options, open).catch((error: unknown) => {
    mock.close()
    throw error
  })

  let closing: Promise<void> | undefined
  const close = (): Promise<void> => {
    mock.close()
    closing ??= server.close()
    return closing
  }

  const { requests, unusedSteps, add, verify } = mock
  const llm = { url: server.url, requests, unusedSteps, add, verify, close, [Symbol.asyncDispose]: close }
  mocks.set(llm, mock)
  return llm
}

const mocks = new WeakMap<MockLlm, Mock>()

/** The mock behind a server, so that another port can serve it too. */
export function mockOf(llm: MockLlm): Mock {
  return mocks.get(llm) as Mock
}

async function serve(mock: Mock, { port = 0, handlers = [] }: MockLlmOptions, open: typeof listen): Promise<Listener> {
  if (handlers.length === 0) return open(mock, port)
  const { serveHandlers } = await import('./msw/serve.ts')
  return open(mock, port, await serveHandlers(mock, handlers))
}
