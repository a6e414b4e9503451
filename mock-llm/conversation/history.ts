import { createPool, isSameJson } from './pool.ts'
import type { LlmMessage } from './request.ts'

/** The first `length` messages of a branch, after all that comes before the branch. */
export interface HistoryPosition {
  readonly branch: Branch
  readonly length: number
}

interface Branch {
  readonly from?: HistoryPosition
  readonly messages: LlmMessage[]
  /** By the length at which they leave this branch, then by their first message. */
  forks?: Map<number, Map<LlmMessage, Branch>>
}

/**
 * Every request repeats the conversation so far, so even one array of shared messages per request would grow with the
 * square of its length. Conversations are kept as a tree instead, and a request keeps only its position in it.
 */
export function createHistory(): (messages: readonly LlmMessage[]) => HistoryPosition {
  const root: Branch = { messages: [] }
  const share = createPool(keyOf)

  return (messages) => {
    let branch = root
    let length = 0
    for (const message of messages) {
      if (length === branch.messages.length) {
        branch.messages.push(share(message))
      } else if (!isSameJson(branch.messages[length], message)) {
        branch = forkAt({ branch, length }, share(message))
        length = 0
      }
      length++
    }
    return { branch, length }
  }
}

export function readHistory(end: HistoryPosition): LlmMessage[] {
  const runs: LlmMessage[][] = []
  for (let at: HistoryPosition | undefined = end; at; at = at.branch.from) {
    runs.push(at.branch.messages.slice(0, at.length))
  }
  // Several times as fast as flat().
  return ([] as LlmMessage[]).concat(...runs.reverse())
}

function forkAt(from: HistoryPosition, first: LlmMessage): Branch {
  from.branch.forks ??= new Map()
  const forks = from.branch.forks.get(from.length) ?? new Map<LlmMessage, Branch>()
  const fork = forks.get(first) ?? { from, messages: [first] }
  from.branch.forks.set(from.length, forks.set(first, fork))
  return fork
}

function keyOf(message: LlmMessage): string {
  if (message.role === 'tool') return message.callId
  return (message.role === 'assistant' && message.toolCalls?.[0]?.id) || message.text
}
