import type { LlmMessage } from '../../../../../mock-llm/index.ts'
import type { RecordOf } from '../../format.ts'
import { type Child, el, fold } from './dom.ts'
import { LINK, linked, type Model, type Row } from './model.ts'
import { block, drawJson } from './text.ts'
import { count } from './words.ts'

/** Which script step answered a request, what was new in it, and all else that the model saw. */
export function describeRequest(record: RecordOf<'llm.request'>, row: Row, model: Model): Child[] {
  const { system, tools, messages, newFrom, dropped } = model.seenBy(record)
  const { request } = record
  const isFirst = request.base === undefined
  const changed = (value: unknown): string => (!isFirst && value !== undefined ? ' (changed)' : '')
  const response = linked(row, LINK.answer)?.record
  const added = messages.slice(newFrom)
  return [
    el('h3', '', 'Script step'),
    block('step', response?.type === 'llm.response' ? (response.step ?? `None: ${response.status}`) : 'No answer'),
    dropped.length > 0 &&
      el(
        'div',
        'dropped',
        el('h3', '', 'History dropped'),
        fold(`${count(dropped.length, 'message')} of request #${request.base} left out or changed`, () =>
          dropped.map(drawMessage),
        ),
      ),
    el('h3', '', isFirst ? 'New: the first request of its session' : `New since request #${request.base}`),
    el('div', 'new', ...added.map(drawMessage), added.length === 0 && el('p', 'hint', 'No new message.')),
    el('h3', '', `What else ${request.model} saw`),
    newFrom > 0 && fold(count(newFrom, 'earlier message'), () => messages.slice(0, newFrom).map(drawMessage)),
    fold(`System prompt${changed(request.system)}`, () => [block('', system || '(none)')]),
    fold(`${count(tools.length, 'tool')}${changed(request.tools)}`, () =>
      tools.map((tool) => fold(tool.name, () => [drawJson(tool)])),
    ),
  ]
}

function drawMessage({ role, text, ...rest }: LlmMessage): HTMLElement {
  const hasMore = Object.keys(rest).length > 0
  return el('div', 'message', el('b', '', role), text && block('', text), hasMore && drawJson(rest))
}
