import type { TroupeEvent } from './types.ts'

const FIRST = { lines: 100_000, characters: 8 * 1024 * 1024 }
const LAST = { lines: 1000, characters: 1024 * 1024 }

export const GAP_NOTICE = '[too much output: from here on, only the last lines are kept]'

/** Decides which of one agent's output stays in memory: the first lines, and a moving window of the last. */
export class Retention {
  readonly #first = new Batch(FIRST)
  #older: TroupeEvent[] = []
  #newer: TroupeEvent[] = []
  #batch = new Batch(LAST)

  /** Whether further lines go into the window. */
  get isFull(): boolean {
    return this.#first.isFull
  }

  /** Takes a line, and returns those that have now left the window, oldest first. They go in batches, which is cheaper. */
  admit(event: TroupeEvent<'output'>): readonly TroupeEvent[] | undefined {
    if (!this.#first.isFull) return void this.#first.count(event.text)
    if (event.text === GAP_NOTICE && this.#older.length + this.#newer.length === 0) return undefined
    this.#newer.push(event)
    this.#batch.count(event.text)
    if (!this.#batch.isFull) return undefined
    const dropped = this.#older
    this.#older = this.#newer
    this.#newer = []
    this.#batch = new Batch(LAST)
    return dropped
  }
}

class Batch {
  #lines: number
  #characters: number

  constructor({ lines, characters }: typeof FIRST) {
    this.#lines = lines
    this.#characters = characters
  }

  get isFull(): boolean {
    return this.#lines <= 0 || this.#characters <= 0
  }

  count(text: string): void {
    this.#lines--
    this.#characters -= text.length
  }
}

/** Takes `dropped` out of a live list, at a cost that does not depend on what came before them. Both are in order. */
export function removeFrom<T>(list: T[], dropped: readonly TroupeEvent[], eventOf = (item: T): unknown => item): void {
  if (dropped[0] === undefined) return
  let kept = list.findLastIndex((item) => eventOf(item) === dropped[0])
  let next = 0
  for (const item of list.slice(kept)) {
    if (eventOf(item) === dropped[next]) next++
    else list[kept++] = item
  }
  list.length = kept
}
