import type { RecordOf, SourceLines } from '../../format.ts'
import { type Child, classes, el, fold } from './dom.ts'
import type { Model, Row } from './model.ts'
import { block } from './text.ts'
import { ARROW_STATUS } from './words.ts'

/** The headline, the test's line and the diff. */
export function describeFailure({ text, source, diff }: RecordOf<'failure'>): Child[] {
  const signs: Record<string, string> = { '-': 'expected', '+': 'received' }
  const lines = diff?.split('\n').map((line) => el('span', classes('line', signs[line[0] ?? '']), `${line}\n`))
  return [block('text', text.split('\n')[0] ?? ''), ...drawSource(source), lines && el('pre', 'diff', ...lines)]
}

export function drawReport({ text, stack }: RecordOf<'failure'>): Child[] {
  const report = /^ +│/m.test(text) ? el('pre', 'screen', text) : block('', text)
  return [el('h3', '', 'Report'), report, stack && fold('Stack', () => [el('pre', '', stack)])]
}

export function drawSource(source: SourceLines | undefined): Child[] {
  if (!source) return []
  const { file, line, first, lines } = source
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)))
  const drawn = lines.map((text, index) => {
    const element = el('span', classes('line', first + index === line && 'current'), `${text.slice(indent)}\n`)
    element.dataset.number = String(first + index)
    return element
  })
  return [el('p', 'hint', `${file}:${line}`), drawn.length > 0 && el('pre', 'source', ...drawn)]
}

/** The messages that were lost, and then whatever else went wrong before a failure, the latest first. */
export function findSuspects(failure: Row, { rows }: Model): Row['links'] {
  const lost = rows.filter(({ arrow }) => arrow?.status === 'lost')
  const others = rows.filter(
    ({ trouble, index, arrow }) => trouble && index < failure.index && arrow?.status !== 'lost',
  )
  return [...lost.reverse(), ...others.reverse()].map((row) => ({
    label: row.arrow ? `Message ${ARROW_STATUS[row.arrow.status]}` : 'Went wrong',
    row,
  }))
}
