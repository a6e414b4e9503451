import { styleText } from 'node:util'
import { escapeControls } from '../base/escape-controls.ts'
import type { FoundFault, HostResult, PartResult, Report } from '../features/check/report.ts'
import { showCommand } from '../features/trace/show-command.ts'
import { PART_WORDS } from '../hosts/folder.ts'

const LONGEST_LABEL = 60
const COLOURS = { ok: 'green', fault: 'red', 'not checked': 'yellow' } as const

/** A table of parts against hosts for each plugin, then what was not checked, then the faults. */
export function formatReport(report: Report): string {
  const { results } = report
  const tables = [...Map.groupBy(results, ({ plugin }) => plugin)].map(([plugin, own]) => formatTable(plugin, own))
  const errors = new Set(
    results.flatMap(({ host, error }) => (error ? `${host} does not work:\n${indent(error)}` : [])),
  )
  const faults = formatFaults(report)
  const statuses = results.flatMap(({ parts }) => parts.map(({ status }) => status))
  const count = (status: string): string => `${statuses.filter((each) => each === status).length} ${status}`
  const total = `${faults.length} fault${faults.length === 1 ? '' : 's'}, ${count('ok')}, ${count('not checked')}`
  return [...tables, ...formatUnchecked(results), ...errors, ...faults, total].join('\n\n')
}

export function formatFaults({ results, faults }: Report): string[] {
  const all: (FoundFault & { host?: string })[] = [
    ...faults,
    ...results.flatMap(({ host, faults }) => faults.map((fault) => ({ ...fault, host }))),
  ]
  return [...Map.groupBy(all, ({ file, text }) => `${file}\n${text}`).values()].map((same) => {
    const [{ file, text, trace }] = same as [FoundFault]
    const hosts = [...new Set(same.flatMap(({ host }) => host ?? []))]
    const title = `${styleText('red', 'Fault')} in ${escapeControls(file)}${hosts.length > 0 ? `, on ${hosts.join(', ')}` : ''}`
    return `${title}\n${indent(trace ? `${text}\nTrace: ${showCommand(trace)}` : text)}`
  })
}

function formatTable(plugin: string, results: readonly HostResult[]): string {
  const hosts = [...new Set(results.map(({ host }) => host))]
  const rows = new Map<string, string[]>()
  const cellsOf = (label: string): string[] => rows.get(label) ?? hosts.map(() => '-')
  for (const { host, parts } of results)
    for (const [label, { status }] of labelled(parts)) rows.set(label, cellsOf(label).with(hosts.indexOf(host), status))
  const tokens = hosts.map((host) => {
    const counts = results.flatMap((result) => (result.host === host ? (result.tokens ?? []) : []))
    return counts.length > 0 ? counts.reduce((sum, each) => sum + each).toLocaleString('en') : '?'
  })
  const lines: [string, string[]][] = [[escapeControls(plugin), hosts], ...rows, ['tokens added', tokens]]
  const labelWidth = Math.max(...lines.map(([label]) => label.length))
  const widths = hosts.map((_, column) => Math.max(...lines.map(([, cells]) => cells[column]?.length ?? 0)))
  const paint = (cell: string, column: number): string =>
    (cell in COLOURS ? styleText(COLOURS[cell as keyof typeof COLOURS], cell) : cell) +
    ' '.repeat((widths[column] ?? 0) - cell.length)
  return lines.map(([label, cells]) => [label.padEnd(labelWidth), ...cells.map(paint)].join('  ').trimEnd()).join('\n')
}

/** Parts that would have the same label get a number. */
function labelled(parts: readonly PartResult[]): [string, PartResult][] {
  const seen = new Map<string, number>()
  return parts.map((part) => {
    const { kind, name, matcher = '*' } = part
    const whole = escapeControls(
      kind === 'code' ? 'code' : `${PART_WORDS[kind]} ${name}${matcher === '*' ? '' : ` (${matcher})`}`,
    )
    const label = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole
    const number = (seen.get(label) ?? 0) + 1
    seen.set(label, number)
    return [number > 1 ? `${label} #${number}` : label, part]
  })
}

function formatUnchecked(results: readonly HostResult[]): string[] {
  const all = results.flatMap(({ host, parts }) =>
    labelled(parts).flatMap(([label, { reason }]) => (reason === undefined ? [] : { host, label, reason })),
  )
  const lines = [...Map.groupBy(all, ({ reason }) => reason)].map(([reason, same]) => {
    const byHost = [...Map.groupBy(same, ({ host }) => host)]
    const lists = byHost.map(([host, parts]) => `  ${host}: ${parts.map(({ label }) => label).join(', ')}`)
    return [reason.split('\n')[0], ...lists].join('\n')
  })
  return lines.length > 0 ? [`Not checked\n${indent(lines.join('\n'))}`] : []
}

function indent(text: string): string {
  return text
    .split('\n')
    .map((line) => `  ${escapeControls(line)}`.trimEnd())
    .join('\n')
}
