import { isIntegerFrom } from '../../../src/base/values.ts'
import { MalformedRequest } from '../malformed.ts'
import { NotStored, type StoredItem } from '../store.ts'

/** The part of a list that a query asks for. The newest item comes first, unless the order is `asc`. */
export function pageOf(items: readonly StoredItem[], query: string): object {
  const params = new URLSearchParams(query)
  const limit = Number(params.get('limit') ?? 20)
  if (!isIntegerFrom(limit, 1, 100))
    throw new MalformedRequest('limit', 'an integer from 1 to 100', params.get('limit'))
  const ordered = params.get('order') === 'asc' ? items : items.toReversed()
  const after = params.get('after')
  const start = ordered.findIndex(({ id }) => id === after) + 1
  if (after && start === 0) throw new NotStored('Item', after)
  return listOf(ordered.slice(start, start + limit), start + limit < ordered.length)
}

export function listOf(data: readonly StoredItem[], hasMore = false): object {
  return { object: 'list', data, first_id: data[0]?.id ?? null, last_id: data.at(-1)?.id ?? null, has_more: hasMore }
}
