import { type Arrow, traceArrows } from './arrows.ts'
import type { Trace, TraceRecord } from './format.ts'
import { isDetail, oneLine, summarise } from './summary.ts'
import { ARROW_REMARKS, linePrinter, printRecords } from './text.ts'

// GitHub refuses to draw a diagram of more than 50,000 characters, and nobody reads one of that size.
const DIAGRAM_ROWS = 150
const ROW_CHARACTERS = 40_000

/** A transcript to share. Agents' text only ever stands in code blocks, or is escaped. */
export function toMarkdown(
  trace: Trace,
  { transcript = true, shown = (record: TraceRecord): boolean => !isDetail(record) } = {},
): string {
  const { header, records, status, notice } = trace
  const arrows = traceArrows(trace)
  const failures = records.flatMap((record) => (record.type === 'failure' ? fence('text', record.text) : []))
  const blocks = [
    `## ${escapeMarkdown(header.title)}`,
    `**${escapeMarkdown(status)}**${header.file ? ` in ${escapeMarkdown(header.file)}` : ''}`,
    ...(notice ? [`> ${notice}`] : []),
    ...failures,
    fence('mermaid', toMermaid(records, arrows)),
    ...(transcript
      ? [fence('text', printRecords(records.filter(shown), linePrinter(records, arrows)).join('\n'))]
      : []),
  ]
  return `${blocks.join('\n\n')}\n`
}

/** Whether `toMarkdown` wrote this text, as far as its first lines and its last one show. */
export function isTranscript(text: string): boolean {
  return /^## .*\r?\n\r?\n\*\*(passed|failed|skipped|unfinished)\*\*/.test(text) && text.trimEnd().endsWith('```')
}

function toMermaid(records: readonly TraceRecord[], arrows: readonly Arrow[]): string {
  const lanes = new Map(
    [...new Set(records.flatMap(({ agent }) => agent ?? []))].map((agent, index) => [agent, `a${index}`]),
  )
  // A message is drawn where it arrived, so that the order is the one in which its receiver saw things.
  const arrowsAt = Map.groupBy(arrows, ({ delivered, sent }) => delivered ?? sent)
  const sends = new Set(arrows.map(({ sent }) => sent))
  const rows = records.flatMap((record): string[] => {
    const drawn = arrowsAt.get(record.seq)?.map((arrow) => drawArrow(arrow, lanes))
    if (drawn) return drawn
    const lane = lanes.get(record.agent as string) ?? 'test'
    if (record.type === 'message.user') return record.source === 'user' ? [`test->>${lane}: ${label(record.text)}`] : []
    if (record.type === 'failure')
      return [`Note over test,${[...lanes.values()].at(-1) ?? 'test'}: FAILED ${label(summarise(record))}`]
    const isNoted =
      ['message.assistant', 'fault', 'permission.ask', 'process.exit', 'helper.start', 'helper.exit'].includes(
        record.type,
      ) ||
      (record.type === 'tool.call' && !sends.has(record.seq)) ||
      (record.type === 'process.start' && record.phase > 1) ||
      (record.type === 'turn.end' && record.status !== 'completed')
    const prefix = record.type === 'message.assistant' || record.type === 'tool.call' ? '' : `${record.type} `
    return isNoted ? [`Note over ${lane}: ${label(prefix + summarise(record))}`] : []
  })
  const kept = rows.slice(-DIAGRAM_ROWS)
  while (kept.join('').length > ROW_CHARACTERS) kept.shift()
  const left = rows.length - kept.length
  const lines = [
    'participant test',
    ...[...lanes].map(([agent, lane]) => `participant ${lane} as ${label(agent)}`),
    ...(left > 0 ? [`Note over test: ${left} earlier steps are left out`] : []),
    ...kept,
  ]
  return ['sequenceDiagram', ...lines].join('\n  ')
}

function drawArrow({ kind, from, to, text, status, guess }: Arrow, lanes: ReadonlyMap<string, string>): string {
  const line =
    status === 'lost' || status === 'refused' ? '-x' : status === 'unknown' ? '-)' : kind === 'reply' ? '-->>' : '->>'
  const remark = ARROW_REMARKS[status] && `${ARROW_REMARKS[status]} `
  return `${lanes.get(from) ?? 'test'}${line}${lanes.get(to ?? from) ?? 'test'}: ${remark}${kind === 'ask' ? 'asks ' : ''}${label(text)}${guess ? ' (guess)' : ''}`
}

// Mermaid reads HTML, Markdown, maths and directives in a label. It shows a character's number as that character.
function label(text: string): string {
  return oneLine(text, 60).replace(/[^\p{L}\p{N} .,?!'-]/gu, (character) => `#${character.codePointAt(0)};`) || '#32;'
}

function escapeMarkdown(text: string): string {
  return oneLine(String(text), 300).replace(/[\\`*_{}[\]()<>#+!|~&$@]/g, '\\$&')
}

function fence(language: string, text: string): string {
  const marks = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3))
  return `${marks}${language}\n${text}\n${marks}`
}
