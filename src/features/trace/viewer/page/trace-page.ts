import type { PageTrace } from '../data.ts'
import { drawDetails } from './details.ts'
import { Diagram } from './diagram.ts'
import { el } from './dom.ts'
import { admit, applyFilter, type Filter, isShown } from './filter.ts'
import { bindKeys, drawLegend } from './keys.ts'
import { buildModel, type Row } from './model.ts'
import { themeButton, toggleTheme } from './theme.ts'
import { createToolbar } from './toolbar.ts'
import { ARROW_STATUS, count, seconds } from './words.ts'

/** Fills the page with one trace. `signal` says that the user has left it. */
export function showTrace(trace: PageTrace, hasIndex: boolean, signal: AbortSignal): void {
  const model = buildModel(trace)
  const filter: Filter = { search: '', hiddenLanes: new Set(), hiddenGroups: new Set(['Detail']) }
  const diagram = new Diagram(model, select, signal)
  const toolbar = createToolbar(model, filter, refresh)
  const details = el('aside', '', el('p', 'hint', 'Click an event or an arrow to see all of it.'))
  const failure = model.rows.find(({ record }) => record.type === 'failure')
  const problems = model.rows.filter(({ trouble, record }) => trouble && record.type !== 'end')
  let view = applyFilter(model, filter)
  let selected: Row | undefined

  function refresh(): void {
    view = applyFilter(model, filter)
    toolbar.update(view)
    diagram.show(view)
  }

  function select(row: Row | undefined): void {
    if (!row) return
    selected = row
    if (!isShown(view, row)) {
      admit(filter, row)
      refresh()
    }
    diagram.select(row)
    details.replaceChildren(drawDetails(row, model, select))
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
    filter.search = ''
    refresh()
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
      n: () => select(problems.find(({ index }) => index > (selected?.index ?? -1)) ?? problems[0]),
      p: () => select(problems.findLast(({ index }) => index < (selected?.index ?? 0)) ?? problems.at(-1)),
      f: () => select(failure),
      r: () => select(selected?.links.at(-1)?.row),
      t: toggleTheme,
      '/': () => toolbar.search.focus(),
    },
    signal,
  )

  document.title = trace.header.title
  const notice = trace.notice && el('p', 'notice', trace.notice)
  const main = el('main', '', diagram.element, details)
  document.body.replaceChildren(
    el('div', 'page', drawHeader(trace, hasIndex), notice, toolbar.element, main, drawLegend()),
  )
  refresh()
  select(failure ?? (trace.status === 'unfinished' ? view.rows.at(-1) : undefined))
}

function drawHeader({ header, status, records, arrows }: PageTrace, hasIndex: boolean): HTMLElement {
  const messages = count(new Set(arrows.map(({ sent }) => sent)).size, 'message')
  const facts = [header.file, seconds(records.at(-1)?.t ?? 0), messages].filter(Boolean).join(' · ')
  const badges = (['lost', 'duplicate', 'refused'] as const).map((kind) => {
    const { length } = arrows.filter((arrow) => arrow.status === kind)
    return length > 0 && el('span', 'badge bad', `${length} ${ARROW_STATUS[kind]}`)
  })
  return el(
    'header',
    '',
    hasIndex && Object.assign(el('a', 'back', '← All traces'), { href: '#' }),
    el('span', `status ${status}`, status),
    el('h1', '', header.title),
    el('span', 'hint gap', facts),
    ...badges,
    themeButton(),
  )
}
