import { button, el } from './dom.ts'
import { type Filter, GROUPS, type View } from './filter.ts'
import type { Model } from './model.ts'
import { laneColour } from './rows.ts'
import { count } from './words.ts'

export interface Toolbar {
  element: HTMLElement
  search: HTMLInputElement
  /** Makes the controls show the filter as it is now. */
  update(view: View): void
}

/** The controls change `filter` in place and then call `onChange`. */
export function createToolbar(model: Model, filter: Filter, onChange: () => void): Toolbar {
  const search = Object.assign(el('input'), { type: 'search', placeholder: 'Search  /', ariaLabel: 'Search' })
  search.addEventListener('input', () => {
    filter.search = search.value
    onChange()
  })
  const switches = new Map<HTMLElement, () => boolean>()
  const chip = <T>(hidden: Set<T>, value: T, text: string, className: string): HTMLElement => {
    const toggle = (): void => {
      if (!hidden.delete(value)) hidden.add(value)
      onChange()
    }
    const element = button(`chip ${className}`, toggle, text)
    switches.set(element, () => !hidden.has(value))
    return element
  }
  const lanes = model.lanes.map((lane) => chip(filter.hiddenLanes, lane, lane ?? 'test', laneColour(lane, model)))
  const groups = GROUPS.map((group) => chip(filter.hiddenGroups, group, group, 'group'))
  const total = el('output', 'hint')
  return {
    element: el('nav', 'toolbar', search, el('span', 'chips', ...lanes), el('span', 'chips', ...groups), total),
    search,
    update({ rows }) {
      if (search.value !== filter.search) search.value = filter.search
      for (const [element, isOn] of switches) element.ariaPressed = String(isOn())
      const shown = rows.filter(({ arrow }) => !arrow).length
      total.textContent = `${shown.toLocaleString('en')} of ${count(model.trace.records.length, 'event')}`
    },
  }
}
