import type { ParsedRequest } from '../wire/format.ts'
import { createHistory, type HistoryPosition, readHistory } from './history.ts'
import { maskHeaders, maskQuery } from './mask.ts'
import { createPool } from './pool.ts'
import type { LlmMessage, LlmRequest, LlmTool } from './request.ts'

export interface Envelope {
  /** The path and query. */
  readonly path: string
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string | string[] | undefined>>
}

export interface Journal {
  readonly requests: readonly LlmRequest[]
  /** Appends a request that shares with the earlier ones all that it repeats of them. */
  record(format: string, parsed: ParsedRequest, envelope: Envelope): LlmRequest
}

export function createJournal(): Journal {
  const requests: LlmRequest[] = []
  const store = createHistory()
  const shareSystem = createPool<string>((system) => system)
  const shareTools = createPool<readonly LlmTool[]>((tools) => tools.map(({ name }) => name).join())
  const shareParams = createPool<LlmRequest['params']>((params) => Object.keys(params).join())

  const record: Journal['record'] = (format, parsed, envelope) => {
    const position = store(parsed.messages)
    const turn = newestTurn(readHistory(position))
    const request = withMessages(position, {
      index: requests.length,
      format,
      path: maskQuery(envelope.path),
      model: parsed.model,
      stream: parsed.stream,
      system: shareSystem(parsed.system),
      tools: shareTools(parsed.tools),
      params: shareParams(parsed.params),
      headers: maskHeaders(envelope.headers),
      text: userText(turn),
      toolResults: turn.filter((message) => message.role === 'tool'),
    })
    if (parsed.side) request.side = parsed.side
    requests.push(request)
    return request
  }

  return { requests, record }
}

export function newestTurn(messages: readonly LlmMessage[]): LlmMessage[] {
  return messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
}

export function userText(messages: readonly LlmMessage[]): string {
  return messages
    .filter(({ role, text }) => role === 'user' && text)
    .map(({ text }) => text)
    .join('\n')
}

const POSITION = Symbol('position')

// One getter for all requests. A closure for each would give each a hidden class of its own.
const MESSAGES: PropertyDescriptor = {
  enumerable: true,
  get(this: { [POSITION]: HistoryPosition }) {
    return readHistory(this[POSITION])
  },
}

function withMessages(position: HistoryPosition, fields: Omit<LlmRequest, 'messages'>): LlmRequest {
  Object.defineProperty(fields, POSITION, { value: position })
  return Object.defineProperty(fields, 'messages', MESSAGES) as LlmRequest
}
