import type { Index, IndexEntry, Unreadable } from '../data.ts'
import { el } from './dom.ts'
import { bindKeys } from './keys.ts'
import { drawTitle, inline } from './text.ts'
import { themeButton, toggleTheme } from './theme.ts'
import { count, seconds } from './words.ts'

const ORDER: IndexEntry['status'][] = ['failed', 'unfinished', 'passed', 'skipped']

/** Where the user was in the index. */
interface Place {
  search: string
  scroll: number
  /** The link that they followed. */
  href?: string
}

// The browser's Back finds the whole place in the history. "All traces" lists them all, with this one in sight.
let lastOpened: string | undefined

/** Fills the page with the list of traces, failures first. */
export function showIndex({ entries, unreadable }: Index, notice: string | undefined, signal: AbortSignal): void {
  const place: Place = history.state ?? { search: '', scroll: 0, href: lastOpened }
  const links = entries.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status)).map(drawEntry)
  const items = [...unreadable.map(drawUnreadable), ...links]
  const list = el('nav', 'index', ...items)
  const empty = el('p', 'empty', 'No trace matches.')
  const search = Object.assign(el('input'), { type: 'search', placeholder: 'Search  /', ariaLabel: 'Search' })
  const applySearch = (): void => {
    for (const item of items) item.hidden = !item.textContent.toLowerCase().includes(search.value.toLowerCase())
    if (items.every(({ hidden }) => hidden)) list.append(empty)
    else empty.remove()
  }
  search.addEventListener('input', applySearch)
  list.addEventListener('click', ({ target }) => {
    lastOpened = (target as Element).closest('a')?.hash
    history.replaceState({ search: search.value, scroll: list.scrollTop, href: lastOpened } satisfies Place, '')
  })
  const move = (by: number) => (): void => {
    const shown = links.filter(({ hidden }) => !hidden)
    shown[shown.findIndex((link) => link.matches(':focus')) + by]?.focus()
  }
  const moves = { j: move(1), k: move(-1), ArrowDown: move(1), ArrowUp: move(-1) }
  const openFirst = (): void => links.find(({ hidden }) => !hidden)?.click()
  bindKeys({ ...moves, Enter: openFirst, t: toggleTheme, '/': () => search.select() }, signal)

  const statuses = [...entries.map(({ status }) => status), ...unreadable.map(() => 'unreadable')]
  const totals = [...ORDER, 'unreadable'].flatMap((status) => {
    const { length } = statuses.filter((each) => each === status)
    return length > 0 ? `${length} ${status}` : []
  })
  document.title = count(statuses.length, 'trace')
  const title = [el('h1', '', document.title), el('span', 'hint gap', totals.join(' · '))]
  const header = el('header', '', ...title, search, themeButton())
  document.body.replaceChildren(el('div', 'page', header, notice && el('p', 'notice', notice), list))

  search.value = place.search
  applySearch()
  list.scrollTop = place.scroll
  links.find(({ hash }) => hash === place.href)?.focus({ preventScroll: history.state !== null })
}

function drawEntry({ id, title, attempt, file, status, failure, events, duration }: IndexEntry): HTMLAnchorElement {
  const name = [
    el('b', '', ...drawTitle(title)),
    attempt && el('span', 'badge', attempt),
    file && el('span', 'hint', file),
  ]
  const link = el(
    'a',
    'entry',
    el('span', `status ${status}`, status),
    el('span', 'gap', ...name, failure && el('code', '', inline(failure))),
    el('span', 'hint', `${count(events, 'event')} · ${seconds(duration)}`),
  )
  link.href = `#${id}`
  return link
}

function drawUnreadable({ file, reason }: Unreadable): HTMLElement {
  const status = el('span', 'status unreadable', 'unreadable')
  return el('div', 'entry', status, el('span', 'gap', el('b', '', file), el('code', '', reason)))
}
