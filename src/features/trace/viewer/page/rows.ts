import type { Arrow } from '../../arrows.ts'
import { oneLine } from '../../summary.ts'
import { classes, el, place } from './dom.ts'
import { groupOf, type View } from './filter.ts'
import { badgesOf, drawLabel, lineOf } from './label.ts'
import { columnIn, LINK, linked, type Model, type Row } from './model.ts'
import { ownerOf } from './spans.ts'
import { highlight, inline } from './text.ts'
import { timeOf } from './words.ts'

// The style sheet has this many colours for lanes.
const HUES = 12

export function drawRow(row: Row, model: Model, view: View): HTMLElement {
  const { record, arrow } = row
  const kind = record.type === 'failure' ? 'failure' : (groupOf(row) ?? 'test').toLowerCase()
  const lane = arrow ? arrow.from : ownerOf(record)
  // The style sheet shows the lane's name beside the time when there are many lanes.
  const time = el('span', `time ${laneColour(lane, model)}`, !arrow && timeOf(record))
  time.dataset.lane = lane ?? 'test'
  const content = arrow ? drawArrow(row, arrow, model, view) : inLane(drawEvent(row, view), lane, model, view)
  return el('div', classes('row', kind, row.trouble && 'trouble'), time, highlight(content, view.needle))
}

/** Gives an element its lane's position and colour. The colour does not change when other lanes are hidden. */
export function inLane<E extends HTMLElement>(element: E, lane: string | undefined, model: Model, view: View): E {
  element.classList.add(laneColour(lane, model))
  return place(element, { lane: view.lanes.indexOf(lane) })
}

export function laneColour(lane: string | undefined, model: Model): string {
  return lane === undefined ? 'hue-test' : `hue-${(model.lanes.indexOf(lane) - 1) % HUES}`
}

function drawEvent(row: Row, { needle }: View): HTMLElement {
  const line = lineOf(row)
  const label = el('span', 'label', ...drawLabel(row, needle))
  const event = el('span', 'event', label, ...drawBadges(row), line && el('span', 'where', line))
  return place(event, { column: row.column })
}

function drawArrow(row: Row, arrow: Arrow, model: Model, { lanes, needle }: View): HTMLElement {
  // A worker's parent can be the test, whose lane has no name.
  const laneOf = (name: string): number => lanes.indexOf(name === 'test' && !lanes.includes(name) ? undefined : name)
  const from = laneOf(arrow.from)
  const to = arrow.to === undefined || arrow.to === arrow.from ? from + 0.6 : laneOf(arrow.to)
  // What never arrived stops short of its lane.
  const end = arrow.delivered === undefined ? to - Math.sign(to - from) * 0.12 : to
  const ask = linked(row, LINK.ask)?.arrow
  const answers = ask && el('i', '', ' answers “', inline(oneLine(ask.text, 60)), '”')
  const caption = el('span', 'caption', el('span', 'words', ...drawLabel(row, needle), answers), ...drawBadges(row))
  const names = classes('arrow', arrow.status, to < from ? 'left' : 'right', arrow.guess && 'guess')
  const [start, finish] = [columnIn(model, arrow.from, arrow.sent), columnIn(model, arrow.to, arrow.delivered)]
  const columns = to < from ? { column: finish, 'far-column': start } : { column: start, 'far-column': finish }
  return place(el('span', names, caption), { lane: Math.min(from, end), across: Math.abs(end - from), ...columns })
}

function drawBadges(row: Row): HTMLElement[] {
  return badgesOf(row).map((word) => el('span', classes('badge', row.trouble && word !== 'guess' && 'bad'), word))
}
