import { type Bar, drawBars, layOutBars } from './bars.ts'
import { el, place } from './dom.ts'
import { isShown, type View } from './filter.ts'
import type { Model, Row } from './model.ts'
import { drawRow, inLane } from './rows.ts'
import { inline } from './text.ts'

const ROW_HEIGHT = 28
// The window of drawn rows moves by this many at a time, and reaches at least as far beyond each edge.
const STEP = 8
const LABEL_ROOM = 160
// With more lanes than this, each row names its own.
const FEW_LANES = 5

/** The sequence diagram. Only the rows near the visible ones exist as elements. */
export class Diagram {
  readonly element = el('div', 'diagram')
  readonly #heads = el('div', 'heads')
  readonly #sheet = el('div', 'sheet')
  readonly #window = el('div', 'window')
  readonly #marks = el('div', 'marks')
  readonly #drawn = new Map<Row, HTMLElement>()
  readonly #model: Model
  readonly #onPick: (row: Row) => void
  #view: View = { lanes: [], rows: [], places: new Uint32Array(), needle: '' }
  #bars: Bar[] = []
  #range = ''
  #selected: Row | undefined

  constructor(model: Model, onPick: (row: Row) => void, signal: AbortSignal) {
    this.#model = model
    this.#onPick = onPick
    Object.assign(this.element, { tabIndex: 0, role: 'listbox', ariaLabel: 'Events' })
    this.element.append(this.#heads, this.#sheet)
    this.element.style.setProperty('--row', `${ROW_HEIGHT}px`)
    this.element.addEventListener('scroll', () => this.#draw(), { passive: true })
    const resizes = new ResizeObserver(() => this.#draw())
    resizes.observe(this.element)
    signal.addEventListener('abort', () => resizes.disconnect())
  }

  get rowsPerPage(): number {
    return Math.max(1, Math.floor((this.element.clientHeight - this.#heads.offsetHeight) / ROW_HEIGHT))
  }

  show(view: View): void {
    this.#view = view
    this.#bars = layOutBars(this.#model, view)
    const perLane = (make: (name: string) => HTMLElement): HTMLElement[] =>
      view.lanes.map((lane) => inLane(make(lane ?? 'test'), lane, this.#model, view))
    place(this.element, { lanes: view.lanes.length })
    this.element.classList.toggle('searching', view.needle !== '')
    this.element.classList.toggle('crowded', this.#model.lanes.length > FEW_LANES)
    this.#heads.replaceChildren(...perLane((name) => Object.assign(el('span', 'head', inline(name)), { title: name })))
    this.#sheet.style.height = `${view.rows.length * ROW_HEIGHT}px`
    this.#sheet.replaceChildren(...perLane(() => el('div', 'lifeline')), this.#window)
    if (view.rows.length === 0) this.#sheet.replaceChildren(el('p', 'empty', 'No event matches.'))
    this.#window.replaceChildren(this.#marks)
    this.#drawn.clear()
    this.#range = ''
    if (this.#selected) this.#centre(this.#selected)
    this.#draw()
  }

  /** Marks a row and brings it into sight: by a step if it is just outside, and otherwise to the middle. */
  select(row: Row): void {
    this.#selected = row
    const top = (this.#view.places[row.index] ?? 0) * ROW_HEIGHT
    const { scrollTop } = this.element
    const nearest = Math.min(top, Math.max(scrollTop, top - (this.rowsPerPage - 1) * ROW_HEIGHT))
    if (Math.abs(nearest - scrollTop) > 2 * ROW_HEIGHT) this.#centre(row)
    else this.element.scrollTop = nearest
    this.#draw()
    this.#mark()
    this.#revealLane(row)
  }

  // With many agents the diagram is wider than its box.
  #revealLane(row: Row): void {
    const [time, content] = [...(this.#drawn.get(row)?.children ?? [])].map((child) => child.getBoundingClientRect())
    const { right } = this.element.getBoundingClientRect()
    if (time && content && (content.left < time.right || content.left > right - LABEL_ROOM))
      this.element.scrollLeft += content.left - time.right - (right - time.right) / 4
  }

  #centre(row: Row): void {
    this.element.scrollTop = ((this.#view.places[row.index] ?? 0) - Math.floor(this.rowsPerPage / 2)) * ROW_HEIGHT
  }

  #draw(): void {
    const view = this.#view
    this.element.classList.toggle('staggered', this.element.clientWidth < view.lanes.length * LABEL_ROOM)
    const first = Math.max(0, (Math.floor(this.element.scrollTop / ROW_HEIGHT / STEP) - 1) * STEP)
    const last = Math.min(view.rows.length, first + this.rowsPerPage + 3 * STEP)
    if (this.#range === `${first}-${last}`) return
    this.#range = `${first}-${last}`

    const wanted = view.rows.slice(first, last)
    for (const [row, element] of this.#drawn) {
      if (wanted.includes(row)) continue
      element.remove()
      this.#drawn.delete(row)
    }
    let previous: HTMLElement = this.#marks
    for (const row of wanted) {
      const element = this.#drawn.get(row) ?? this.#create(row)
      if (!element.parentNode) previous.after(element)
      previous = element
    }
    this.#window.style.top = `${first * ROW_HEIGHT}px`
    this.#marks.replaceChildren(...drawBars(this.#bars, first, last, this.#model, view))
    this.#mark()
  }

  #create(row: Row): HTMLElement {
    const element = drawRow(row, this.#model, this.#view)
    Object.assign(element, { id: `row-${row.index}`, role: 'option' })
    element.addEventListener('click', () => this.#onPick(row))
    this.#drawn.set(row, element)
    return element
  }

  #mark(): void {
    const selected = this.#selected
    const related = new Set(selected?.links.map(({ row }) => row))
    for (const [row, element] of this.#drawn) {
      element.ariaSelected = String(row === selected)
      element.classList.toggle('related', related.has(row))
    }
    const isActive = selected && isShown(this.#view, selected)
    this.element.setAttribute('aria-activedescendant', isActive ? `row-${selected.index}` : '')
  }
}
