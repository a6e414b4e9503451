import { newestTurn, userText } from '../conversation/journal.ts'
import type { LlmRequest } from '../conversation/request.ts'
import type { MockLlmOptions } from './options.ts'

/** Fills in what only the host's adapter can tell. Its hooks see the request as far as it is known by then. */
export function classify(request: LlmRequest, options: MockLlmOptions): void {
  const { ignoreMessage, ignoreText, sessionOf = sessionFromHeaders, sideRequest } = options
  if (ignoreMessage) {
    Object.assign(request, { text: userText(newestTurn(request.messages).filter((each) => !ignoreMessage(each))) })
  }
  if (ignoreText) Object.assign(request, { text: request.text.replaceAll(ignoreText, '') })

  const session = sessionOf(request)
  if (session) request.session = session
  const side = sideRequest?.(request)
  if (side) request.side = side
}

export function defaultSideReply(side: string, { sideReplies }: MockLlmOptions): string {
  return sideReplies?.[side] ?? (side === 'title' ? 'Test session' : 'The conversation so far was part of a test.')
}

/** Clients commonly name their session in a header `x-<product>-session-id`. */
export function sessionFromHeaders({ headers }: LlmRequest): string | undefined {
  const name = Object.keys(headers).find((each) => /^x-.+-session-id$/.test(each) && !each.includes('-parent-'))
  return name && headers[name]
}
