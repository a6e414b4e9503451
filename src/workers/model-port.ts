import type { LlmRequest, MockLlm } from '../../mock-llm/index.ts'
import { createMock, listen, mockOf } from '../../mock-llm/internal.ts'
import type { Host } from '../core/host.ts'
import { hostLlmOptions } from '../core/llm-options.ts'

interface PortOptions {
  host: Host
  /** Gives the session of a request that names none. */
  sessionOf(body: string): string
  /** Picks the mock for the launch, from its first request that is no side request. Gives none if no worker matches. */
  choose(request: LlmRequest): MockLlm | undefined
  /** The mock that answers until then, if the launch has its worker already. */
  current(): MockLlm | undefined
  /** Called before that mock records a request of the launch. */
  onRequest(index: number): void
}

/**
 * A port for one launch, whose requests a worker's mock answers. The launch has to know its address before its first
 * request tells which worker it is, and the launches of a pool have to be told apart.
 */
export function openModelPort({ host, sessionOf, choose, current, onRequest }: PortOptions): ReturnType<typeof listen> {
  let isChosen = false
  let chosen: MockLlm | undefined
  let first: LlmRequest | undefined
  // This mock parses the first requests, and answers a launch that matches no worker.
  const reader = createMock(
    {
      ...hostLlmOptions(host),
      allowUnscripted: true,
      allowInvalidTools: true,
      onEvent: (event) => {
        if (event.type === 'request') first = event.request
      },
    },
    { warn() {} },
  )
  const nowhere = { head() {}, write() {}, end() {}, cut() {}, onClose() {} }

  const serve: typeof reader.serve = (sent, connection, routed = reader.route(sent)) => {
    // The default `sessionOf` takes the first header of this form, so one of the host's own wins.
    const session = routed.type === 'model' ? sessionOf(String(sent.body)) : undefined
    const incoming =
      host.llm?.sessionOf || !session ? sent : { ...sent, headers: { ...sent.headers, 'x-launch-session-id': session } }
    if (!isChosen && routed.type === 'model') {
      void reader.serve(incoming, nowhere, routed)
      isChosen = first !== undefined && first.side === undefined
      if (isChosen) chosen = choose(first as LlmRequest)
    }
    const llm = isChosen ? chosen : current()
    if (!llm) return reader.serve(incoming, connection, routed)
    if (routed.type === 'model') onRequest(llm.requests.length)
    return mockOf(llm).serve(incoming, connection, routed)
  }
  return listen({ ...reader, serve }, 0)
}
