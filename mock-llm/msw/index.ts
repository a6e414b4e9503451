import type { MockLlmHandlers, MockLlmHandlersOptions } from './types.ts'

/**
 * Gives a script as msw handlers, for an agent that runs in the test's own process.
 *
 * @example
 * await using llm = await mockLlmHandlers({ script: [text('hi')] })
 * server.use(...llm.handlers)
 */
export async function mockLlmHandlers(options: MockLlmHandlersOptions = {}): Promise<MockLlmHandlers> {
  return (await import('./handlers.ts')).createHandlers(options)
}
