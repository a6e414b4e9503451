import type { IndexEntry, PageTrace } from '../data.ts'
import { addressWriter, type Destination } from './address.ts'
import { drawDetails } from './details.ts'
import { Diagram } from './diagram.ts'
import { button, el } from './dom.ts'
import { admit, applyFilter, type Filter, isShown } from './filter.ts'
import { bindKeys, drawLegend } from './keys.ts'
import { buildModel, type Row } from './model.ts'
import { drawTitle, highlight } from './text.ts'
import { themeButton, toggleTheme } from './theme.ts'
import { createToolbar } from './toolbar.ts'
import { ARROW_STATUS, count, seconds } from './words.ts'

type Visit = Destination & { entry: IndexEntry; hasIndex: boolean }

/** Fills the page with one trace. `signal` says that the user has left it. */
export function showTrace(trace: PageTrace, visit: Visit, signal: AbortSignal): void {
  const model = buildModel(trace)
  const filter: Filter = { search: '', hiddenLanes: new Set(), hiddenGroups: new Set(['Detail']) }
  const diagram = new Diagram(model, select, signal)
  const toolbar = createToolbar(model, filter, refresh)
  const details = el('aside', '', el('p', 'hint', 'Click an event or an arrow to see all of it.'))
  const failure = model.rows.find(({ record }) => record.type === 'failure')
  const problems = model.rows.filter(({ trouble, record }) => trouble && record.type !== 'end')
  const writeAddress = addressWriter(visit.entry.id, signal)
  let view = applyFilter(model, filter)
  let selected: Row | undefined

  function refresh(): void {
    view = applyFilter(model, filter)
    toolbar.update(view)
    diagram.show(view)
    drawSelected()
  }

  function drawSelected(): void {
    if (selected) details.replaceChildren(highlight(drawDetails(selected, model, select), view.needle))
  }

  function selectNext(rows: readonly Row[]): void {
    select(rows.find(({ index }) => index > (selected?.index ?? -1)) ?? rows[0])
  }

  function select(row: Row | undefined): void {
    if (!row) return
    selected = row
    if (!isShown(view, row)) {
      admit(filter, row)
      refresh()
    }
    diagram.select(row)
    writeAddress(row.id)
    drawSelected()
    details.scrollTop = 0
    diagram.element.focus({ preventScroll: true })
  }

  function move(by: number): void {
    // A selection that is filtered out stands between two rows.
    const isBetween = !selected || !isShown(view, selected)
    const from = (view.places[selected?.index ?? -1] ?? 0) - Number(isBetween && by > 0)
    select(view.rows[Math.max(0, Math.min(view.rows.length - 1, from + by))])
  }

  function clearSearch(): void {
    const match = filter.search && selected && isShown(view, selected) ? selected : undefined
    filter.search = ''
    refresh()
    select(match)
    diagram.element.focus()
  }

  bindKeys(
    {
      j: () => move(1),
      k: () => move(-1),
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(diagram.rowsPerPage),
      PageUp: () => move(-diagram.rowsPerPage),
      Home: () => select(view.rows[0]),
      End: () => select(view.rows.at(-1)),
      Enter: () => select(view.rows[0]),
      Escape: clearSearch,
      n: () => selectNext(problems),
      p: () => select(problems.findLast(({ index }) => index < (selected?.index ?? 0)) ?? problems.at(-1)),
      f: () => select(failure),
      r: () => select(selected?.links.at(-1)?.row),
      t: toggleTheme,
      '/': () => toolbar.search.select(),
    },
    signal,
  )

  // A fold or a long text draws its content when it opens, which is after this listener has run.
  details.addEventListener('toggle', () => requestAnimationFrame(() => highlight(details, view.needle)), true)

  const badges = (['lost', 'duplicate', 'refused'] as const).flatMap((status) => {
    const rows = model.rows.filter(({ arrow }) => arrow?.status === status)
    return rows.length > 0 ? button('badge bad', () => selectNext(rows), `${rows.length} ${ARROW_STATUS[status]}`) : []
  })
  document.title = trace.header.title
  const named = model.rows.find(({ id }) => id === visit.row)
  const missing = visit.row && !named && 'The link names an event that is not in this trace.'
  const notices = [trace.notice, visit.notice, missing].map((notice) => notice && el('p', 'notice', notice))
  const main = el('main', '', diagram.element, details)
  document.body.replaceChildren(
    el('div', 'page', drawHeader(trace, visit, badges), ...notices, toolbar.element, main, drawLegend()),
  )
  refresh()
  select(named ?? failure ?? (trace.status === 'unfinished' ? view.rows.at(-1) : undefined))
}

function drawHeader(
  { header, status, records, arrows }: PageTrace,
  { hasIndex, entry }: Visit,
  badges: HTMLElement[],
): HTMLElement {
  const messages = count(new Set(arrows.map(({ sent }) => sent)).size, 'message')
  const facts = [header.file, entry.attempt, seconds(records.at(-1)?.t ?? 0), messages].filter(Boolean).join(' · ')
  return el(
    'header',
    '',
    hasIndex && Object.assign(el('a', 'back', '← All traces'), { href: '#' }),
    el('span', `status ${status}`, status),
    el('h1', '', ...drawTitle(header.title)),
    el('span', 'hint gap', facts),
    ...badges,
    themeButton(),
  )
}
