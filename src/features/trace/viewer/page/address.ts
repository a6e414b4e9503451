// The address is `#<trace's id>/<row's id>`. Neither id depends on what other traces the page has.
import type { IndexEntry } from '../data.ts'

export interface Destination {
  /** The trace's position among the entries. */
  position: number
  row?: string
  notice?: string
}

/** The trace that the address names. A number names it by its position, counted from 1. */
export function readAddress(entries: readonly IndexEntry[]): Destination | undefined {
  const [id = '', row] = location.hash.slice(1).split('/')
  const position = /^\d+$/.test(id) ? Number(id) - 1 : entries.findIndex((entry) => entry.id === id)
  if (entries[position]) return { position, row }
  const testOf = (each: string): string | undefined => each.split('.')[0]
  const otherRun = entries.findLastIndex((entry) => testOf(entry.id) === testOf(id))
  if (otherRun === -1) return undefined
  return { position: otherRun, notice: 'The link is for another run of this test, so its event is not selected.' }
}

/** Gives a function that puts a row into the address, without adding to the history. */
export function addressWriter(trace: string, signal: AbortSignal): (row: string) => void {
  // Browsers ignore a page that changes its address too often, as it would while a key is held down.
  let isHeld = false
  let latest: string | undefined
  const write = (): void => {
    if (latest && !isHeld && location.hash !== latest) history.replaceState(null, '', latest)
  }
  const onKey = ({ type, repeat }: KeyboardEvent): void => {
    isHeld = type === 'keydown' && repeat
    write()
  }
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, { signal, capture: true })
  return (row) => {
    latest = `#${trace}/${row}`
    write()
  }
}
