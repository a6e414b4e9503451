import { dirname, relative } from 'node:path'
import { traceArrows } from '../features/trace/arrows.ts'
import type { Trace, TraceRecord } from '../features/trace/format.ts'
import { toMarkdown } from '../features/trace/markdown.ts'
import { findTraces, readTrace } from '../features/trace/read.ts'
import { isDetail, oneLine } from '../features/trace/summary.ts'
import { linePrinter, printRecords } from '../features/trace/text.ts'
import type { Unreadable } from '../features/trace/viewer/data.ts'
import { toHtml } from '../features/trace/viewer/html.ts'
import { openInBrowser, temporaryPage } from '../features/trace/viewer/open.ts'
import { draftDescription } from '../messages/draft.ts'
import { readHistory } from '../messages/history.ts'
import { follow } from './follow.ts'
import { writeOutput } from './write-output.ts'

export interface ShowFlags {
  agent?: string[]
  type?: string[]
  grep?: string
  all?: boolean
  follow?: boolean
  /** `true` for stdout. */
  markdown?: string | true
  html?: string
  open?: boolean
  script?: string
}

export async function show(path: string, flags: ShowFlags): Promise<void> {
  // The reader may close the pipe early, as in `troupe show | head`.
  process.stdout.on('error', () => process.exit())
  const shown = recordFilter(flags)
  if (flags.follow) return follow(path, shown)

  const { traces, unreadable } = await readAll(path)
  checkFilters(traces, flags)
  if (flags.script !== undefined) return writeReplay(traces, flags.script, flags.agent)
  if (flags.html !== undefined || flags.open) {
    if (flags.html === '') throw new Error('--html needs the name of a file, such as --html trace.html')
    const file = flags.html ?? temporaryPage()
    writeOutput(file, toHtml(traces, unreadable))
    return flags.open ? openInBrowser(file) : undefined
  }
  if (flags.markdown) {
    const text = traces.map((trace) => toMarkdown(trace, { shown })).join('\n')
    return flags.markdown === true ? void process.stdout.write(text) : writeOutput(flags.markdown, text)
  }
  process.stdout.write(traces.map((trace) => toText(trace, shown)).join('\n'))
  // On stderr, so that a pipe gets only the events.
  const drafts = traces.flatMap(({ header, records }) =>
    header.described ? [] : (draftDescription(readHistory(records)) ?? []),
  )
  for (const draft of new Set(drafts))
    console.error(`\nThe arrows are guesses. A first draft of the troupe's \`messages\` option:\n\n${draft}`)
}

async function writeReplay(
  traces: readonly (Trace & { path: string })[],
  file: string,
  agents: readonly string[] = [],
): Promise<void> {
  const [trace, other] = traces
  if (!trace || other)
    throw new Error(`--script needs one trace. Name one of these:\n${traces.map(({ path }) => `  ${path}`).join('\n')}`)
  if (agents.length > 1) throw new Error('A script is for one agent. Give --agent one name.')
  const { traceToScript } = await import('../features/live/record/from-trace.ts')
  const { saveScript } = await import('../features/live/record/save.ts')
  await saveScript(file, traceToScript(trace, agents[0]))
  if (trace.notice) console.error(trace.notice)
  console.log(`Wrote ${file}`)
}

// In a folder, one bad file should not hide the rest.
async function readAll(path: string): Promise<{ traces: (Trace & { path: string })[]; unreadable: Unreadable[] }> {
  const files = findTraces(path)
  if (files.length === 0)
    throw new Error(`There is no trace in ${path}. Run with TROUPE_TRACE=on to keep those of passing tests too.`)
  const traces: (Trace & { path: string })[] = []
  const unreadable: Unreadable[] = []
  for (const file of files) {
    try {
      traces.push({ ...(await readTrace(file)), path: dirname(file) })
    } catch (error) {
      if (files.length === 1) throw error
      const { message } = error as Error
      console.error(message)
      const name = relative(path, file)
      unreadable.push({ file: name, reason: message.replaceAll(file, name) })
      process.exitCode = 1
    }
  }
  return { traces, unreadable }
}

function recordFilter({ agent, type, grep, all }: ShowFlags): (record: TraceRecord) => boolean {
  const needle = grep && JSON.stringify(grep).slice(1, -1).toLowerCase()
  return (record) =>
    (!agent || agent.includes(record.agent ?? 'test')) &&
    (type ? type.some((name) => isOfType(record, name)) : all || grep !== undefined || !isDetail(record)) &&
    (!needle || JSON.stringify(record).toLowerCase().includes(needle))
}

function isOfType({ type }: TraceRecord, name: string): boolean {
  return type === name || type.startsWith(`${name}.`)
}

function checkFilters(traces: readonly Trace[], { agent = [], type = [] }: ShowFlags): void {
  const records = traces.flatMap(({ records }) => records)
  const agents = new Set(records.map((record) => record.agent ?? 'test'))
  const stranger = agent.find((name) => !agents.has(name))
  if (stranger)
    throw new Error(oneLine(`There is no agent '${stranger}' here. The agents are: ${[...agents].join(', ')}.`, 1000))
  const absent = type.find((name) => !records.some((record) => isOfType(record, name)))
  if (absent)
    throw new Error(
      oneLine(
        `There is no '${absent}' event here. The types are: ${[...new Set(records.map(({ type }) => type))].join(', ')}.`,
        1000,
      ),
    )
}

function toText(trace: Trace, shown: (record: TraceRecord) => boolean): string {
  const { header, records, status, notice } = trace
  const lines = printRecords(records.filter(shown), linePrinter(records, traceArrows(trace)))
  const failures = records.flatMap((record) =>
    record.type === 'failure' ? ['', ...record.text.split('\n').map((line) => oneLine(line, 1000))] : [],
  )
  const title = oneLine(`${status.toUpperCase()}  ${header.file ? `${header.file} > ` : ''}${header.title}`, 400)
  return `${[title, ...lines, ...failures, ...(notice ? ['', notice] : [])].join('\n')}\n`
}
