import { isRecord } from '../../../src/base/values.ts'
import type { Target } from '../format.ts'
import { asArray, asRecord, asString } from '../malformed.ts'
import { CREATED } from '../replies.ts'
import { NotStored, type Store, type StoredConversation, type StoredItem } from '../store.ts'
import { listOf, pageOf } from './page.ts'

type Fields = Readonly<Record<string, unknown>>

const ROUTE = /\/conversations(?:\/(conv_[\w-]+)(\/items(?:\/([\w-]+))?)?)?$/

/** Answers the Conversations API, if this is one of its routes. */
export function answerConversationRoute(
  { method, pathname, query }: Target,
  body: string,
  store: Store,
): object | undefined {
  const [route, id, items, itemId] = ROUTE.exec(pathname) ?? []
  if (!route || !['GET', 'POST', 'DELETE'].includes(method)) return undefined
  const fields = asRecord(JSON.parse(body || '{}'), 'the body')
  if (!id) return method === 'POST' ? create(fields, store) : undefined
  const conversation = store.conversations.get(id)
  if (!conversation) throw new NotStored('Conversation', id)

  if (itemId) {
    const item = conversation.items.find((each) => each.id === itemId)
    if (!item) throw new NotStored('Item', itemId)
    if (method !== 'DELETE') return item
    conversation.items = conversation.items.filter((each) => each !== item)
  } else if (items) {
    if (method === 'GET') return pageOf(conversation.items, query)
    const added = toStoredItems(toItems(fields.items, 'items'), store)
    conversation.items.push(...added)
    return listOf(added)
  } else if (method === 'DELETE') {
    store.conversations.delete(id)
    return { id, object: 'conversation.deleted', deleted: true }
  } else if (method === 'POST') {
    conversation.metadata = fields.metadata ?? {}
  }
  return describe(id, conversation)
}

/** The conversation that a request names, or `''`. */
export function conversationId({ conversation }: Fields): string {
  return asString((isRecord(conversation) ? conversation.id : conversation) ?? '', 'conversation')
}

export function toItems(input: unknown, field: string): Fields[] {
  if (typeof input === 'string') return [{ role: 'user', content: input }]
  return asArray(input, field).map((item, index) => asRecord(item, `${field}[${index}]`))
}

/** The items as the provider lists them: each has an id and a type, and a message's content is a list. */
export function toStoredItems(items: readonly Fields[], store: Store): StoredItem[] {
  return items.map((item) => {
    const id = typeof item.id === 'string' ? item.id : store.nextId(item.role ? 'msg' : 'item')
    if (!item.role)
      return (item.type ?? 'item_reference') === 'item_reference'
        ? (store.items.get(id) ?? { ...item, id })
        : { ...item, id }
    const content = typeof item.content === 'string' ? [textPart(item.role, item.content)] : item.content
    return { type: 'message', status: 'completed', ...item, id, content }
  })
}

export function textPart(role: unknown, text: string): object {
  return role === 'assistant' ? { type: 'output_text', text, annotations: [] } : { type: 'input_text', text }
}

function create({ items, metadata }: Fields, store: Store): object {
  const conversation = { metadata: metadata ?? {}, items: toStoredItems(toItems(items ?? [], 'items'), store) }
  const id = store.nextId('conv')
  store.conversations.set(id, conversation)
  return describe(id, conversation)
}

function describe(id: string, { metadata }: StoredConversation): object {
  return { id, object: 'conversation', created_at: CREATED, metadata }
}
