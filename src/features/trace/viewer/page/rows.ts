import type { Arrow } from '../../arrows.ts'
import { oneLine, summarise } from '../../summary.ts'
import { type Child, classes, el, place } from './dom.ts'
import { groupOf, type View } from './filter.ts'
import { LINK, linked, type Model, type Row } from './model.ts'
import { ownerOf } from './spans.ts'
import { ARROW_STATUS, seconds } from './words.ts'

const WIDTH = 200

export function drawRow(row: Row, model: Model, view: View): HTMLElement {
  const { record, arrow } = row
  const isFailure = record.type === 'failure'
  const kind = isFailure ? 'failure' : (groupOf(row) ?? 'test').toLowerCase()
  return el(
    'div',
    classes('row', kind, row.trouble && 'trouble'),
    el('span', 'time', !arrow && seconds(record.t)),
    arrow
      ? drawArrow(row, arrow, view)
      : inLane(el('span', 'event', el('span', 'label', ...label(row))), ownerOf(record), model, view),
  )
}

/** Gives an element its lane's position and colour. The colour does not change when other lanes are hidden. */
export function inLane<E extends HTMLElement>(element: E, lane: string | undefined, model: Model, view: View): E {
  element.classList.add(laneColour(lane, model))
  return place(element, { lane: view.lanes.indexOf(lane) })
}

export function laneColour(lane: string | undefined, model: Model): string {
  return lane === undefined ? 'hue-test' : `hue-${(model.lanes.indexOf(lane) - 1) % 6}`
}

/** A row in a few words. */
export function label(row: Row): Child[] {
  const { record, arrow } = row
  const tagged = (tag: string, text: string): Child[] => [el('b', '', tag), ' ', text]
  if (arrow) return tagged(arrow.kind, oneLine(arrow.text, WIDTH))
  if (record.type === 'call.start') return [summarise(record, WIDTH)]
  if (record.type === 'process.start' && record.phase > 1) return tagged('restarted', summarise(record))
  const response = record.type === 'llm.request' ? linked(row, LINK.answer)?.record : undefined
  if (response?.type === 'llm.response' && response.step)
    return tagged(record.type, oneLine(`#${response.index} → ${response.step}`, WIDTH))
  return tagged(record.type, summarise(record, WIDTH))
}

function drawArrow(row: Row, arrow: Arrow, { lanes }: View): HTMLElement {
  // A worker's parent can be the test, whose lane has no name.
  const laneOf = (name: string): number => lanes.indexOf(name === 'test' && !lanes.includes(name) ? undefined : name)
  const from = laneOf(arrow.from)
  const to = arrow.to === undefined || arrow.to === arrow.from ? from + 0.6 : laneOf(arrow.to)
  // What never arrived stops short of its lane.
  const end = arrow.delivered === undefined ? to - Math.sign(to - from) * 0.12 : to
  const ask = linked(row, LINK.ask)?.arrow
  const caption = el(
    'span',
    'caption',
    el('span', 'words', ...label(row), ask && el('i', '', ` answers “${oneLine(ask.text, 60)}”`)),
    arrow.status !== 'delivered' && el('span', classes('badge', row.trouble && 'bad'), ARROW_STATUS[arrow.status]),
    arrow.guess && el('span', 'badge', 'guess'),
  )
  const names = classes('arrow', arrow.status, to < from ? 'left' : 'right', arrow.guess && 'guess')
  return place(el('span', names, caption), { lane: Math.min(from, end), across: Math.abs(end - from) })
}
