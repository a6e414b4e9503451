import type { LlmRequest } from '../conversation/request.ts'
import { hashText } from './hash.ts'

export interface StoredItem {
  readonly id: string
  readonly [field: string]: unknown
}

export interface StoredResponse {
  readonly request: LlmRequest
  body: { readonly output: readonly StoredItem[]; readonly [field: string]: unknown }
}

export interface StoredConversation {
  metadata: unknown
  items: StoredItem[]
}

/** What one mock keeps between requests, as a provider does for an account. Each map is by id. */
export interface Store {
  /** Part of every id. Frameworks key messages by id, so the ids of two agents must differ. */
  readonly tag: string
  readonly responses: Map<string, StoredResponse>
  readonly items: Map<string, StoredItem>
  readonly conversations: Map<string, StoredConversation>
  /** An id for something that is not part of a reply. */
  nextId(prefix: string): string
}

/** A request names something that the store does not have. */
export class NotStored extends Error {
  constructor(kind: string, id: string) {
    super(`${kind} with id '${id}' not found.`)
  }
}

/** The same `seed` gives the same ids. */
export function createStore(seed: string): Store {
  const tag = hashText(seed).toString(16).padStart(8, '0')
  let count = 0
  return {
    tag,
    responses: new Map(),
    items: new Map(),
    conversations: new Map(),
    nextId: (prefix) => `${prefix}_${tag}s${++count}`,
  }
}
