// A record in a few words. It imports nothing of Node, because the viewer's page uses it too.
import type { TraceRecord } from './format.ts'

/** What follows the record's type on a line. Control characters are spelt out, so that text stays text in a terminal. */
export function summarise(record: TraceRecord, width = 120): string {
  return oneLine(summaryParts(record).join(' '), width)
}

export function summaryParts(record: TraceRecord): string[] {
  return words(record).flatMap((word) => ([undefined, null, false, ''].includes(word as never) ? [] : String(word)))
}

export function oneLine(text: string, width = 120): string {
  const short = text.length > width ? `${text.slice(0, width).toWellFormed()}…` : text
  const spell = (character: string): string =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  return short.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, spell)
}

/** Output, model traffic, a host's own stream and the ends of calls that went well: left out unless asked for. */
export function isDetail(record: TraceRecord): boolean {
  if (record.type === 'call.end') return record.error === undefined
  if (record.type === 'llm.response') return record.status === 'replied'
  if (record.type === 'output' || record.type === 'helper.output') return record.stream === 'stdout'
  if (record.type === 'hook') return record.outcome === undefined || record.outcome === 'ok'
  return ['llm.request', 'native', 'turn.start', 'mcp.message', 'mcp.answer'].includes(record.type)
}

export function isTrouble(record: TraceRecord): boolean {
  if (record.type === 'process.exit' || record.type === 'mcp.exit') return !record.expected
  if (record.type === 'helper.exit') return Boolean(record.isCrash || record.code)
  if (record.type === 'tool.result') return record.isError
  if (record.type === 'error') return true
  if (record.type === 'hook') return record.outcome === 'failed'
  if (record.type === 'network.refused') return !record.harmless
  if (record.type === 'llm.response') return record.status !== 'replied'
  return (
    record.type === 'failure' ||
    ('status' in record && record.status === 'failed') ||
    (record.type === 'call.end' && 'error' in record)
  )
}

function words(record: TraceRecord): unknown[] {
  switch (record.type) {
    case 'process.start':
      return [
        `pid ${record.pid}`,
        record.host && `${record.host} ${record.version}`,
        record.phase > 1 && `(launch ${record.phase})`,
      ]
    case 'process.exit':
      return [record.signal ?? `code ${record.code}`, !record.expected && '(unexpected)']
    case 'turn.end':
    case 'scenario.end':
      return [record.status, record.error]
    case 'error':
    case 'message.user':
      return [`[${record.source}]`, record.text]
    case 'tool.call':
      return [record.name, JSON.stringify(record.args), record.direct && '(by the test)']
    case 'tool.result':
      return [`${record.name}:`, record.isError && 'ERROR', record.text]
    case 'hook':
      return [record.name, record.outcome, record.outcome && (record.stderr || record.stdout)?.trim()]
    case 'permission.ask':
      return [record.tool]
    case 'permission.reply':
      return [record.allowed ? 'allowed' : 'denied']
    case 'question':
      return [record.server && `${record.server}:`, record.text]
    case 'question.reply':
      return [JSON.stringify(record.answer)]
    case 'mcp.message':
      return [
        record.sender === 'host' ? 'to' : 'from',
        `${record.server}:`,
        record.method,
        JSON.stringify(record.params),
      ]
    case 'mcp.answer':
      return [
        record.sender === 'host' ? 'to' : 'from',
        `${record.server}:`,
        record.method,
        JSON.stringify(record.error ?? record.result),
      ]
    case 'mcp.start':
      return [record.server, `pid ${record.pid}`]
    case 'mcp.stderr':
      return [`${record.server}:`, record.text]
    case 'mcp.exit':
      return [record.server, record.signal ?? `code ${record.code}`, !record.expected && '(unexpected)']
    case 'llm.request':
      return [`#${record.index}`, record.side && `(${record.side})`, record.text]
    case 'llm.response':
      return [`#${record.index}`, record.status, record.step]
    case 'network.refused':
      return [record.method, record.url ?? record.address]
    case 'fault':
      return [
        record.kind,
        record.file,
        record.ms !== undefined && `${record.ms} ms`,
        record.group && 'with its group',
        record.peer && `for ${record.peer}`,
      ]
    case 'helper.start':
      return [`pid ${record.pid}`, record.by && `by ${record.by}`]
    case 'helper.exit':
      return [`pid ${record.pid}`, record.signal ?? (typeof record.code === 'number' && `code ${record.code}`)]
    case 'helper.connect':
      return [record.peer]
    case 'helper.in':
    case 'helper.out':
      return [`${record.type === 'helper.in' ? 'from' : 'to'} ${record.peer}:`, String(record.text).trimEnd()]
    case 'helper.close':
      return [record.peer, record.lost > 0 && `(${record.lost} bytes were lost)`]
    case 'screen':
      return [`${record.name}:`, record.text.replace(/[\s\u2500-\u259f]+/g, ' ').trim()]
    case 'call.end':
      return [record.error?.split('\n')[0] ?? 'ok']
    case 'failure':
      return [record.text.split('\n')[0]]
    case 'end':
      return [record.status]
    default:
      return ['text' in record ? record.text : 'name' in record && record.name]
  }
}
