import type { LlmRequest } from './request.ts'

/** The user text and the tool results since the last assistant message. */
export type Input = Pick<LlmRequest, 'text' | 'toolResults'>

/**
 * A turn that failed or was interrupted leaves no assistant message, so the next request carries its input in front of
 * the new prompt. This remembers the requests that got no answer, to tell the two apart.
 */
export interface UnansweredRequests {
  /** Takes the input of an unanswered request out of this one's `text` and `toolResults`. */
  add(request: LlmRequest): void
  /** The input before `add` cut it, if the request may be a retry to which the host added a message. */
  inputIfRetried(request: LlmRequest): Input | undefined
  /** Forgets a request that has ended with an answer. */
  end(request: LlmRequest): void
}

interface Entry extends Input {
  /** The same for requests that continue one conversation from the same assistant message. */
  readonly position: string
  readonly length: number
  readonly follows?: LlmRequest
}

// So that a long run of errors cannot slow every later request.
const MAX_ENTRIES = 256

export function trackUnanswered(): UnansweredRequests {
  const entries = new Map<LlmRequest, Entry>()

  // Hosts may join the old prompt and the new one in one message, so this compares text and not messages.
  const findEarlier = (next: Entry, hasSession: boolean): [LlmRequest, Entry] | undefined =>
    [...entries].findLast(
      ([{ outcome }, { position, length, text }]) =>
        position === next.position &&
        // One that is still open may belong to a parallel conversation.
        (outcome !== undefined || hasSession || length < next.length) &&
        textAfter(text, next.text) !== '',
    )

  return {
    add(request) {
      if (request.side !== undefined) return
      const { messages, session, text, toolResults } = request
      const index = messages.findLastIndex(({ role }) => role === 'assistant')
      const position = [session, index, messages[index]?.text, ...toolResults.map(({ callId }) => callId)].join('\n')
      const entry: Entry = { position, length: messages.length, text, toolResults }
      const [follows, earlier] = findEarlier(entry, session !== undefined) ?? []
      entries.set(request, { ...entry, follows })
      if (entries.size > MAX_ENTRIES) entries.delete(entries.keys().next().value as LlmRequest)
      if (earlier) Object.assign(request, { text: textAfter(earlier.text, text), toolResults: [] })
    },
    inputIfRetried(request) {
      const entry = entries.get(request)
      const { status, httpStatus = 0 } = entry?.follows?.outcome ?? {}
      const isBroken = status === 'disconnected' || (status === 'error' && httpStatus === 200)
      const isTransient = isBroken || httpStatus >= 500 || [408, 409, 429].includes(httpStatus)
      return entry && isTransient ? { text: entry.text, toolResults: entry.toolResults } : undefined
    },
    end(request) {
      const { status, text, toolCalls, refusal, faults = [] } = request.outcome ?? {}
      if (status === 'replied' && (text || toolCalls || refusal) && faults.every((name) => name === 'slow'))
        entries.delete(request)
    },
  }
}

/** The lines of `whole` that come after `start`, or `''` if it does not begin with these. */
function textAfter(start: string, whole: string): string {
  const lines = start.trimEnd()
  if (lines === '') return whole
  const rest = whole.startsWith(lines) ? whole.slice(lines.length).split(/^\s*\n/)[1] : undefined
  return rest?.trim() ? rest : ''
}
