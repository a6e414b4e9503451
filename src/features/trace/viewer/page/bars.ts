import type { TraceRecord } from '../../format.ts'
import { classes, el, place } from './dom.ts'
import { isShown, type View } from './filter.ts'
import { columnIn, type Model, type Row } from './model.ts'
import { inLane } from './rows.ts'
import { ownerOf } from './spans.ts'

/** A vertical mark. `top` and `bottom` count shown rows. */
export interface Bar {
  className: string
  lane: string | undefined
  depth: number
  column: number
  top: number
  bottom: number
}

// Where in its row an arrow's line runs. The style sheet has the same figure.
const ARROW_LINE = 0.8

/** Lifetimes, turns, calls, and for each arrow the time between its send and its delivery. */
export function layOutBars(model: Model, view: View): Bar[] {
  const y = (row: Row | undefined): number =>
    row ? (view.places[row.index] ?? 0) + (isShown(view, row) ? 0.5 : 0) : view.rows.length
  const at = (record?: TraceRecord): number => y(record && model.rowOf.get(record.seq))
  const bars = model.spans.map(({ kind, start, end, failed, depth, column }): Bar => {
    const className = classes(kind, failed && 'failed')
    return { className, lane: ownerOf(start), depth, column, top: at(start), bottom: at(end) }
  })
  for (const [position, { arrow, trouble }] of view.rows.entries()) {
    if (!arrow) continue
    const className = classes('flight', trouble && 'failed')
    const top = y(model.rowOf.get(arrow.sent))
    const column = columnIn(model, arrow.from, arrow.sent)
    bars.push({ className, lane: arrow.from, depth: 0, column, top, bottom: position + ARROW_LINE })
  }
  return bars.filter(({ lane, top, bottom }) => bottom > top && view.lanes.includes(lane))
}

/** The bars between two rows, cut to fit. Those that then coincide are drawn once, however many are open. */
export function drawBars(bars: readonly Bar[], first: number, last: number, model: Model, view: View): HTMLElement[] {
  const drawn = new Map<string, HTMLElement>()
  for (const bar of bars) {
    if (bar.bottom < first || bar.top > last) continue
    const { className, lane, depth, column } = bar
    const [top, bottom] = [Math.max(bar.top, first), Math.min(bar.bottom, last)]
    const key = [className, view.lanes.indexOf(lane), depth, column, top, bottom].join()
    if (drawn.has(key)) continue
    const element = place(el('div', `bar ${className}`), { top: top - first, rows: bottom - top, depth, column })
    drawn.set(key, inLane(element, lane, model, view))
  }
  return [...drawn.values()]
}
