import type { LlmMessage } from '../../conversation/request.ts'
import type { RenderContext, Target } from '../format.ts'
import { MalformedRequest } from '../malformed.ts'
import { NotStored, type Store, type StoredResponse } from '../store.ts'
import { conversationId, textPart, toStoredItems } from './conversations.ts'
import { pageOf } from './page.ts'

const ROUTE = /\/responses\/(resp_[\w-]+)(\/input_items|\/cancel)?$/

/** Keeps a response for later requests, and adds the turn to its conversation. */
export function keep(id: string, body: StoredResponse['body'], { request, parsed, store }: RenderContext): void {
  const conversation = store.conversations.get(conversationId(request.params))
  if (body.status !== 'failed') conversation?.items.push(...toStoredItems(parsed.items ?? [], store), ...body.output)
  if (request.params.store === false) return
  store.responses.set(id, { request, body })
  for (const item of body.output) store.items.set(item.id, item)
}

/** Answers the routes of a stored response, if this is one of them. */
export function answerStoredRoute({ method, pathname, query }: Target, store: Store): object | undefined {
  const [, id, action = ''] = ROUTE.exec(pathname) ?? []
  if (!id) return undefined
  const stored = store.responses.get(id)
  if (!stored) throw new NotStored('Response', id)

  switch (`${method} ${action}`.trim()) {
    case 'GET':
      if (new URLSearchParams(query).get('stream') !== 'true') return stored.body
      throw new MalformedRequest('stream', 'left out, as the mock does not stream a stored response', true)
    case 'DELETE':
      store.responses.delete(id)
      for (const item of stored.body.output) store.items.delete(item.id)
      return { id, object: 'response.deleted', deleted: true }
    case 'POST /cancel':
      if (!stored.request.params.background) throw new MalformedRequest('the response', 'a background one', id)
      stored.body = { ...stored.body, status: 'cancelled' }
      return stored.body
    case 'GET /input_items': {
      const items = stored.request.messages.flatMap(itemsOf)
      return pageOf(
        items.map((item, index) => ({ id: `item_${id.slice('resp_'.length)}_${index}`, ...item })),
        query,
      )
    }
    default:
      return undefined
  }
}

/** Built from the messages, which all requests share. Keeping each request's own items would use far more memory. */
function itemsOf(message: LlmMessage): object[] {
  if (message.role === 'tool') return [{ type: 'function_call_output', call_id: message.callId, output: message.text }]
  const { role, text, attachments = [] } = message
  const content = [...(text ? [textPart(role, text)] : []), ...attachments]
  const calls = (role === 'assistant' && message.toolCalls) || []
  return [
    ...(content.length > 0 ? [{ type: 'message', status: 'completed', role, content }] : []),
    ...calls.map(({ id, name, args }) => ({
      type: 'function_call',
      call_id: id,
      name,
      arguments: typeof args === 'string' ? args : JSON.stringify(args),
    })),
  ]
}
