// What html.ts embeds and the page reads.
import type { Arrow } from '../arrows.ts'
import type { Trace } from '../format.ts'

export interface PageTrace extends Trace {
  arrows: Arrow[]
}

export interface Index {
  entries: IndexEntry[]
  unreadable: readonly Unreadable[]
}

export interface Unreadable {
  file: string
  reason: string
}

export interface IndexEntry {
  /** `<test>.<run>`, for the page's address. */
  id: string
  /** Such as `attempt 2`, if the test has several traces. */
  attempt?: string
  title: string
  file?: string
  status: Trace['status']
  /** The first line of what failed the test. */
  failure?: string
  events: number
  /** In milliseconds. */
  duration: number
}
