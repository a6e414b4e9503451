import type { Arrow } from '../../arrows.ts'
import { button, type Child, classes, el, fold } from './dom.ts'
import type { Model, Row } from './model.ts'
import { describeRequest, drawJson } from './request.ts'
import { label } from './rows.ts'
import { ownerOf } from './spans.ts'
import { ARROW_STATUS, seconds } from './words.ts'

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
  const who = arrow ? `${arrow.from} → ${arrow.to ?? 'unknown'}` : (ownerOf(record) ?? 'test')
  const links = (record.type === 'failure' ? suspects(row, model) : row.links).slice(0, LINK_LIMIT).map((link) => {
    const when = el('small', '', `${link.label} · ${seconds(link.row.record.t)}`)
    return button(classes('link', link.row.trouble && 'trouble'), () => go(link.row), when, ...label(link.row))
  })
  return el(
    'div',
    classes(row.trouble && 'trouble'),
    el('h2', '', arrow ? `${arrow.kind}, ${ARROW_STATUS[arrow.status]}` : record.type),
    el('p', 'hint', `${who} · ${seconds(record.t)}`),
    ...(arrow ? describeArrow(arrow) : describeRecord(row, model)),
    links.length > 0 && el('div', '', el('h3', '', 'Related'), ...links),
    record.type === 'failure' &&
      el('div', '', el('h3', '', 'Report'), el('pre', /^ +│/m.test(record.text) ? 'screen' : '', record.text)),
    record.type === 'failure' && record.stack && fold('Stack', () => [el('pre', '', record.stack)]),
    el('h3', '', 'Full event'),
    record.type === 'llm.request' ? fold('As stored', () => [drawJson(record)]) : drawJson(arrow ?? record),
  )
}

function describeArrow({ text, status, guess }: Arrow): Child[] {
  return [
    el('pre', 'text', text),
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
  if (record.type === 'failure') return [el('pre', 'text', record.text.split('\n')[0])]
  if (record.type === 'screen')
    return [el('p', 'hint', `${record.name}, ${record.cols}x${record.rows}`), el('pre', 'screen', record.text)]
  const text = 'text' in record ? record.text : 'error' in record && record.error
  return [text && el('pre', 'text', text)]
}

// What went wrong before a failure, the latest first.
function suspects(failure: Row, { rows }: Model): Row['links'] {
  return rows
    .filter(({ trouble, index }) => trouble && index < failure.index)
    .reverse()
    .map((row) => ({ label: row.arrow ? `Message ${ARROW_STATUS[row.arrow.status]}` : 'Went wrong', row }))
}
