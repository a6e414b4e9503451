import type { IndexEntry } from '../data.ts'
import { el } from './dom.ts'
import { bindKeys } from './keys.ts'
import { themeButton, toggleTheme } from './theme.ts'
import { count, seconds } from './words.ts'

const ORDER: IndexEntry['status'][] = ['failed', 'unfinished', 'passed', 'skipped']

/** Fills the page with the list of traces, failures first. */
export function showIndex(entries: readonly IndexEntry[], signal: AbortSignal): void {
  const links = entries
    .map((entry, index) => ({ entry, link: drawEntry(entry, index + 1) }))
    .sort((a, b) => ORDER.indexOf(a.entry.status) - ORDER.indexOf(b.entry.status))
    .map(({ link }) => link)
  const search = Object.assign(el('input'), { type: 'search', placeholder: 'Search  /', ariaLabel: 'Search' })
  search.addEventListener('input', () => {
    for (const link of links) link.hidden = !link.textContent.toLowerCase().includes(search.value.toLowerCase())
  })
  const move = (by: number) => (): void => {
    const shown = links.filter(({ hidden }) => !hidden)
    shown[shown.findIndex((link) => link.matches(':focus')) + by]?.focus()
  }
  const moves = { j: move(1), k: move(-1), ArrowDown: move(1), ArrowUp: move(-1) }
  bindKeys({ ...moves, t: toggleTheme, '/': () => search.focus() }, signal)

  const totals = ORDER.flatMap((status) => {
    const { length } = entries.filter((entry) => entry.status === status)
    return length > 0 ? `${length} ${status}` : []
  })
  document.title = count(entries.length, 'trace')
  const title = [el('h1', '', document.title), el('span', 'hint gap', totals.join(' · '))]
  const header = el('header', '', ...title, search, themeButton())
  document.body.replaceChildren(el('div', 'page', header, el('nav', 'index', ...links)))
}

function drawEntry({ title, file, status, failure, events, duration }: IndexEntry, number: number): HTMLElement {
  const link = el(
    'a',
    'entry',
    el('span', `status ${status}`, status),
    el('span', 'gap', el('b', '', title), file && el('span', 'hint', file), failure && el('code', '', failure)),
    el('span', 'hint', `${count(events, 'event')} · ${seconds(duration)}`),
  )
  link.href = `#${number}`
  return link
}
