import { quote } from '../../base/format.ts'
import type { History, Message } from '../../messages/types.ts'
import type { TraceRecord } from '../trace/format.ts'
import type { Terms } from './terms.ts'

/** What one check found. */
export interface Breach {
  /** A sentence that names the message. */
  claim: string
  /** The keys of the messages that it is about. */
  keys: string[]
  /** The agent that was owed something or got it, if the claim has one. */
  receiver?: string
  proof: (TraceRecord | undefined)[]
  /** A later event, such as an arrival, could still put it right. */
  isPending?: boolean
}

export type Check = (history: History, terms: Terms) => Breach[]

/** `alice's send "hi" to bob` */
export function nameOf({ from, kind, key, to }: Message): string {
  return `${from}'s ${kind} ${quote(key)}${to ? ` to ${to}` : ''}`
}
