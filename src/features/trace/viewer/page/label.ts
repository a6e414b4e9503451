// The words of a row. The page draws them, and a search looks through them.
import { oneLine, summaryParts } from '../../summary.ts'
import { type Child, el } from './dom.ts'
import { LINK, linked, type Row } from './model.ts'
import { inline } from './text.ts'
import { ARROW_STATUS } from './words.ts'

const WIDTH = 200
// How much of a text stays in front of a match that would be out of sight.
const LEAD = 16

interface Label {
  tag?: string
  parts: string[]
}

/** A row in a few words. With a needle, they are cut so that the match comes early. */
export function drawLabel(row: Row, needle = ''): Child[] {
  const { tag, parts } = labelOf(row)
  const shown = needle ? aroundMatch(row, parts, needle) : parts
  const words = [tag && el('b', '', tag), ...shown.map((part) => inline(oneLine(part, WIDTH)))]
  return words.filter(Boolean).flatMap((word, index) => (index === 0 ? [word] : [' ', word]))
}

export function badgesOf({ arrow, dropped }: Row): string[] {
  const status = arrow && arrow.status !== 'delivered' && ARROW_STATUS[arrow.status]
  return [status, arrow?.guess && 'guess', dropped > 0 && 'history dropped'].filter((word) => typeof word === 'string')
}

/** Where a call of the test stands, as `intercom.test.ts:12`. */
export function lineOf({ record }: Row): string | undefined {
  const source = 'source' in record && typeof record.source === 'object' ? record.source : undefined
  return source && `${source.file.split('/').at(-1)}:${source.line}`
}

/** All that the row shows, in lower case. */
export function shownText(row: Row): string {
  const { tag, parts } = labelOf(row)
  const ask = linked(row, LINK.ask)?.arrow
  const words = [tag, ...parts.map((part) => oneLine(part, WIDTH)), ask && `answers “${oneLine(ask.text, 60)}”`]
  return [...words, ...badgesOf(row), lineOf(row)].filter(Boolean).join(' ').toLowerCase()
}

function labelOf(row: Row): Label {
  const { record, arrow } = row
  if (arrow) return { tag: arrow.kind, parts: [arrow.text] }
  if (record.type === 'call.start') return { parts: summaryParts(record) }
  // Only a worker's start has `args`, and its launches need not follow one another.
  if (record.type === 'process.start' && record.phase > 1 && !record.args)
    return { tag: 'restarted', parts: summaryParts(record) }
  const response = record.type === 'llm.request' ? linked(row, LINK.answer)?.record : undefined
  if (response?.type === 'llm.response' && response.step)
    return { tag: record.type, parts: [`#${response.index} →`, response.step] }
  return { tag: record.type, parts: summaryParts(record) }
}

function aroundMatch(row: Row, parts: string[], needle: string): string[] {
  const cut = (text: string, wanted: string): string => {
    const at = text.toLowerCase().indexOf(wanted)
    return at > 2 * LEAD ? `…${text.slice(at - LEAD).toWellFormed()}` : text
  }
  if (parts.some((part) => part.toLowerCase().includes(needle))) return parts.map((part) => cut(part, needle))
  if (shownText(row).includes(needle)) return parts
  return [cut(JSON.stringify(row.arrow ?? row.record), JSON.stringify(needle).slice(1, -1))]
}
