import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { finished } from 'node:stream/promises'
import { parseJsonLine, readStart } from '../../base/json-lines.ts'
import { readLines } from '../../base/lines.ts'
import { TRACE_FILE, TRACE_FORMAT, TRACE_VERSION, type Trace, type TraceHeader, type TraceRecord } from './format.ts'

const LINE_LIMIT = 256 * 1024 * 1024

/** The trace that a path names, or those below it. */
export function findTraces(path: string): string[] {
  if (!existsSync(path))
    throw new Error(`There is nothing at ${path}. Traces are written to test-results/ when a test fails.`)
  if (!statSync(path).isDirectory()) return [path]
  const search = (dir: string): string[] =>
    readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
      if (entry.isDirectory())
        return /^(node_modules|\.git|\.vitest)$/.test(entry.name) ? [] : search(join(dir, entry.name))
      const file = join(dir, entry.name)
      return entry.name === TRACE_FILE || (entry.isFile() && isRenamedTrace(file)) ? file : []
    })
  return search(path).sort()
}

// Vitest gives its copy of an attachment another name.
function isRenamedTrace(file: string): boolean {
  if (!file.endsWith('.jsonl')) return false
  return readStart(file).includes(`"format":"${TRACE_FORMAT}"`)
}

/** Reads a trace up to its last whole record. */
export async function readTrace(file: string): Promise<Trace> {
  let header: TraceHeader | undefined
  const records: TraceRecord[] = []
  let damaged = 0
  let endsTorn = false
  const stream = createReadStream(file)
  readLines(stream, LINE_LIMIT, (line) => {
    if (stream.destroyed || (header && line.trim() === '')) return
    try {
      if (!header) {
        header = parseHeader(line, file)
        return
      }
      const record = parseRecord(line)
      endsTorn = !record
      if (record) addInOrder(records, record)
      else damaged++
    } catch (error) {
      stream.destroy(error as Error)
    }
  })
  await finished(stream)
  // An unfinished first line is only handed over once the stream has ended.
  header ??= parseHeader('', file)

  const last = records.at(-1)
  const status = last?.type === 'end' ? last.status : 'unfinished'
  const inside = damaged - Number(endsTorn)
  const notices = [
    status === 'unfinished' &&
      `This trace ${endsTorn ? 'is cut off' : 'has no end: the run was killed or is still going'}. It is shown up to its last whole event.`,
    inside > 0 && `Damaged lines that were passed over: ${inside}.`,
  ]
  return { header, records, status, notice: notices.filter(Boolean).join(' ') || undefined }
}

// A helper that a scan found is recorded late, with the time at which it started.
function addInOrder(records: TraceRecord[], record: TraceRecord): void {
  if (record.type === 'helper.start') records.splice(records.findLastIndex(({ t }) => t <= record.t) + 1, 0, record)
  else records.push(record)
}

export function parseHeader(line: string, file: string): TraceHeader {
  const header = parseJsonLine<TraceHeader>(line)
  if (header?.format !== TRACE_FORMAT || !Number.isInteger(header.version)) {
    throw new Error(`${file} is not an agent-troupe trace: its first line is not a trace's header.`)
  }
  if (header.version > TRACE_VERSION) {
    throw new Error(
      `${file} is a trace of version ${header.version}, and this agent-troupe reads up to ${TRACE_VERSION}. Upgrade agent-troupe.`,
    )
  }
  return { ...header, title: String(header.title ?? 'untitled') }
}

export function parseRecord(line: string): TraceRecord | undefined {
  const record = parseJsonLine<TraceRecord>(line)
  return typeof record?.type === 'string' &&
    typeof record.seq === 'number' &&
    typeof record.t === 'number' &&
    canBeShown(record)
    ? record
    : undefined
}

function canBeShown(record: TraceRecord): boolean {
  const isText = (field: string): boolean => typeof Reflect.get(record, field) === 'string'
  if (record.agent !== undefined && !isText('agent')) return false
  switch (record.type) {
    case 'message.user':
    case 'tool.result':
      return isText('agent') && isText('text')
    case 'tool.call':
      return isText('agent') && (!record.sends || typeof record.sends.key === 'string')
    case 'llm.request':
      return Array.isArray(record.request?.added) && record.request.keep >= 0
    case 'call.end':
      return record.error === undefined || isText('error')
    case 'screen':
      return isText('name') && isText('text')
    case 'failure':
      return isText('text')
    case 'end':
      return isText('status')
    default:
      return true
  }
}
