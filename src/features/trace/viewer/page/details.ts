import type { Arrow } from '../../arrows.ts'
import { button, type Child, classes, el, fold } from './dom.ts'
import { describeFailure, drawReport, drawSource, findSuspects } from './failure.ts'
import { drawLabel } from './label.ts'
import type { Model, Row } from './model.ts'
import { describeRequest } from './request.ts'
import { ownerOf } from './spans.ts'
import { block, drawJson } from './text.ts'
import { ARROW_STATUS, timeOf } from './words.ts'

const LINK_LIMIT = 20

const ARROW_NOTES: Record<Arrow['status'], string | undefined> = {
  delivered: undefined,
  lost: 'The call did not fail, and nothing arrived.',
  refused: 'The call failed, and nothing arrived.',
  unknown:
    'Nothing has arrived, but the call did not end, the receiver was away at the end, or the trace is cut short.',
  duplicate: 'This message had already arrived once.',
}

/** All that is known of a row. */
export function drawDetails(row: Row, model: Model, go: (row: Row) => void): HTMLElement {
  const { record, arrow } = row
  const related = record.type === 'failure' ? findSuspects(row, model) : row.links
  const drawLink = (link: Row['links'][number]): HTMLElement => {
    const when = el('small', '', `${link.label} · ${whoseIs(link.row)} · ${timeOf(link.row.record)}`)
    return button(classes('link', link.row.trouble && 'trouble'), () => go(link.row), when, ...drawLabel(link.row))
  }
  const [first, rest] = [related.slice(0, LINK_LIMIT), related.slice(LINK_LIMIT)]
  return el(
    'div',
    classes(row.trouble && 'trouble'),
    el('h2', '', arrow ? `${arrow.kind}, ${ARROW_STATUS[arrow.status]}` : record.type),
    el('p', 'hint', `${whoseIs(row)} · ${timeOf(record)}`),
    ...(arrow ? describeArrow(arrow) : describeRecord(row, model)),
    first.length > 0 && el('div', '', el('h3', '', 'Related'), ...first.map(drawLink)),
    rest.length > 0 && fold(`${rest.length} more`, () => rest.map(drawLink)),
    ...(record.type === 'failure' ? drawReport(record) : []),
    el('h3', '', 'Full event'),
    record.type === 'llm.request' ? fold('As stored', () => [drawJson(record)]) : drawJson(arrow ?? record),
  )
}

function whoseIs({ record, arrow }: Row): string {
  return arrow ? `${arrow.from} → ${arrow.to ?? 'unknown'}` : (ownerOf(record) ?? 'test')
}

function describeArrow({ text, status, guess }: Arrow): Child[] {
  return [
    block('text', text),
    ARROW_NOTES[status] && el('p', '', ARROW_NOTES[status]),
    guess &&
      el(
        'p',
        'hint',
        "A guess. To make it certain, describe the troupe's messages, with a key of its own and an agent's name for each.",
      ),
  ]
}

function describeRecord(row: Row, model: Model): Child[] {
  const { record } = row
  if (record.type === 'llm.request') return describeRequest(record, row, model)
  if (record.type === 'failure') return describeFailure(record)
  if (record.type === 'call.start') return [block('text', record.text), ...drawSource(record.source)]
  if (record.type === 'screen')
    return [el('p', 'hint', `${record.name}, ${record.cols}x${record.rows}`), el('pre', 'screen', record.text)]
  const text = 'text' in record ? record.text : 'error' in record && record.error
  const stderr = 'stderr' in record && record.stderr
  return [text, stderr].map((each) => typeof each === 'string' && each !== '' && block('text', each))
}
