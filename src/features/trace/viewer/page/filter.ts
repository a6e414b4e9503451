import { isDetail } from '../../summary.ts'
import { shownText } from './label.ts'
import type { Model, Row } from './model.ts'
import { ownerOf } from './spans.ts'

export const GROUPS = ['Messages', 'Tools', 'Model', 'Lifecycle', 'Detail'] as const
export type Group = (typeof GROUPS)[number]

export interface Filter {
  search: string
  hiddenLanes: Set<string | undefined>
  hiddenGroups: Set<Group>
}

/** What a filter leaves of a model. */
export interface View {
  lanes: Model['lanes']
  rows: Row[]
  /** By a row's `index`, how many shown rows come before it: its place, or where it would be. */
  places: Uint32Array
  /** What the user searches for, in lower case. */
  needle: string
}

const searchable = new WeakMap<Row, string>()

export function applyFilter(model: Model, filter: Filter): View {
  const passes = rowFilter(filter)
  const rows: Row[] = []
  const places = new Uint32Array(model.rows.length)
  for (const row of model.rows) {
    places[row.index] = rows.length
    if (passes(row)) rows.push(row)
  }
  // A search leaves only the lanes that have a match, so that the matches fit on the screen.
  const matched = filter.search && rows.length > 0 ? new Set(rows.flatMap(lanesOf)) : undefined
  const lanes = model.lanes.filter((lane) => matched?.has(lane) ?? !filter.hiddenLanes.has(lane))
  return { lanes, rows, places, needle: filter.search.toLowerCase() }
}

export function isShown(view: View, row: Row): boolean {
  return view.rows[view.places[row.index] ?? -1] === row
}

/** Lifts whatever hides a row, and no more. */
export function admit(filter: Filter, row: Row): void {
  for (const lane of lanesOf(row)) filter.hiddenLanes.delete(lane)
  if (!rowFilter(filter)(row)) filter.search = ''
  if (!rowFilter(filter)(row)) filter.hiddenGroups.delete(groupOf(row) ?? 'Detail')
}

/** The test's own calls are in no group: their lane is their switch. */
export function groupOf({ record, arrow, trouble }: Row): Group | undefined {
  if (arrow || /^(message\.|helper\.(in|out)$)/.test(record.type)) return 'Messages'
  if (record.type === 'llm.request' || (record.type === 'llm.response' && trouble)) return 'Model'
  if (record.type === 'output' || isDetail(record)) return 'Detail'
  if (ownerOf(record) === undefined) return undefined
  return /^(tool\.|permission\.|question|hook)/.test(record.type) ? 'Tools' : 'Lifecycle'
}

function rowFilter({ search, hiddenLanes, hiddenGroups }: Filter): (row: Row) => boolean {
  const needle = search.toLowerCase()
  // A row's fields are searched as JSON, so a quote or a backslash has to be spelt as it is there.
  const inJson = JSON.stringify(needle).slice(1, -1)
  return (row) => {
    if (lanesOf(row).some((lane) => hiddenLanes.has(lane))) return false
    const group = groupOf(row)
    // Detail is hidden from the start, and a search should not miss it for that.
    if (group && hiddenGroups.has(group) && !(needle && group === 'Detail')) return false
    return !needle || textOf(row).includes(needle) || textOf(row).includes(inJson)
  }
}

function lanesOf({ record, arrow }: Row): Model['lanes'] {
  if (!arrow) return [ownerOf(record)]
  return [arrow.from, arrow.to ?? arrow.from].flatMap((name) => (name === 'test' ? [name, undefined] : name))
}

function textOf(row: Row): string {
  const text = searchable.get(row) ?? `${shownText(row)}\n${JSON.stringify(row.arrow ?? row.record).toLowerCase()}`
  searchable.set(row, text)
  return text
}
