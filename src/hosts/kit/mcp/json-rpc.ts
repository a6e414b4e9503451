import type { McpResult } from '../../../events/types.ts'
import { textOf } from '../content.ts'

export type Id = string | number

/** The key of `_meta` under which each request of revision 2026-07-28 and later names its revision. */
export const REVISION_KEY = 'io.modelcontextprotocol/protocolVersion'

export interface Params {
  name?: string
  arguments?: unknown
  cursor?: string
  requestId?: Id
  taskId?: string
  inputResponses?: Record<string, unknown>
  _meta?: Record<string, unknown>
}

export interface Tool {
  name: string
  inputSchema?: unknown
}

export interface Result extends Partial<McpResult> {
  resultType?: string
  capabilities?: { tools?: object }
  tools?: Tool[]
  nextCursor?: string | null
  inputRequests?: Record<string, { method: string; params?: Params }>
}

/** The fields of a message that we read. Nothing has checked their types. */
export interface Message {
  jsonrpc?: string
  id?: Id | null
  method?: string
  params?: Params
  result?: Result
  error?: { message?: string }
}

/** The objects in a line or an HTTP body. Revision 2025-03-26 allows an array of them. */
export function parseMessages(text: string): Message[] {
  try {
    return [JSON.parse(text.trim())].flat().filter((each) => typeof each === 'object' && each !== null)
  } catch {
    return []
  }
}

export function isJsonRpc({ jsonrpc, method, result, error }: Message): boolean {
  return jsonrpc === '2.0' && (typeof method === 'string' || result !== undefined || error !== undefined)
}

export function isRequest(message: Message): message is Message & { id: Id; method: string } {
  return typeof message.method === 'string' && message.id !== undefined && message.id !== null
}

export function toMcpResult({ result, error }: Message): McpResult {
  if (error) return { text: String(error.message), isError: true, content: [] }
  const { isError, structuredContent, content: given } = result ?? {}
  const content = Array.isArray(given) ? given : []
  return {
    text: textOf(content.filter(Boolean)),
    isError: isError === true,
    content,
    ...(structuredContent !== undefined && { structuredContent }),
  }
}
