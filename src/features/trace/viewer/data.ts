// What html.ts embeds and the page reads.
import type { Arrow } from '../arrows.ts'
import type { Trace } from '../format.ts'

export interface PageTrace extends Trace {
  arrows: Arrow[]
}

export interface IndexEntry {
  title: string
  file?: string
  status: Trace['status']
  /** The first line of what failed the test. */
  failure?: string
  events: number
  /** In milliseconds. */
  duration: number
}
