import type { MockLlmOptions } from '../core/options.ts'
import type { MockLlm } from '../start.ts'

/**
 * The options of `mockLlmHandlers`.
 *
 * @example
 * const options: MockLlmHandlersOptions = { script: [text('hi')], baseUrl: 'https://llm.example' }
 */
export interface MockLlmHandlersOptions extends Omit<MockLlmOptions, 'port' | 'handlers'> {
  /** Answer only requests under this URL. By default, those to any host. */
  baseUrl?: string
  /** Also answer embeddings, conversations, stored responses and compaction. By default they go to later handlers. */
  allRoutes?: boolean
}

/**
 * A mock LLM without a socket.
 *
 * @example
 * const llm: MockLlmHandlers = await mockLlmHandlers({ script: [text('hi')] })
 */
export interface MockLlmHandlers extends Omit<MockLlm, 'url'> {
  /** For msw's `setupServer()` or `server.use()`. */
  // biome-ignore lint/suspicious/noExplicitAny: naming msw's class would break these types where msw is not installed
  readonly handlers: readonly any[]
}
