import { formatValue } from '../../base/format.ts'
import { isRecord } from '../../base/values.ts'
import { FIELDS } from '../../events/fields.ts'
import type { Redactor } from '../../sandbox/redact.ts'
import type { TraceRecord } from '../trace/format.ts'

const TYPES = [
  'process.start',
  'process.exit',
  'fault',
  'turn.start',
  'turn.end',
  'message.user',
  'message.assistant',
  'tool.call',
  'tool.result',
  'permission.ask',
  'permission.reply',
  'scenario.mark',
  'scenario.end',
] as const
const IDS = ['pid', 'callId', 'id']

type GoldenType = (typeof TYPES)[number]

export type GoldenRecord = Extract<TraceRecord, { type: GoldenType }>

/** For each event type, the fields to keep. A dot leads into an object: `'args.action'`. */
export type GoldenFields = { readonly [T in GoldenType]?: readonly string[] }

export function isGolden(record: TraceRecord): record is GoldenRecord {
  return TYPES.includes(record.type as GoldenType)
}

export function checkFields(fields: GoldenFields): void {
  for (const [type, paths = []] of Object.entries(fields)) {
    if (!TYPES.includes(type as GoldenType))
      throw new TypeError(`A golden trace has no '${type}' events. It has: ${TYPES.join(', ')}.`)
    if (!Array.isArray(paths))
      throw new TypeError(`The \`fields\` of ${type} must be an array of names, got ${formatValue(paths)}.`)
    const known: string[] = FIELDS[type as GoldenType].filter((name) => !IDS.includes(name))
    for (const path of paths) {
      if (typeof path === 'string' && known.includes(path.split('.')[0] as string)) continue
      throw new TypeError(
        `A golden trace cannot keep ${formatValue(path)} of ${type}. It can keep: ${known.join(', ') || 'nothing'}.`,
      )
    }
  }
}

/** One event: its type, its status, what `note` says of it, and its chosen fields. */
export function eventLine(record: GoldenRecord, note: string, fields: GoldenFields, redactor: Redactor): string {
  const chosen = (fields[record.type] ?? []).flatMap((path) => {
    const [field = ''] = path.split('.')
    // Redacted whole, because a secret is also known by the name that it stands under.
    const value = valueAt({ [field]: JSON.parse(redactor.json([Reflect.get(record, field)]))[0] ?? undefined }, path)
    return value === undefined ? [] : `${word(path)}=${JSON.stringify(value, sortKeys)}`
  })
  return [record.type, statusOf(record), note, ...chosen].filter(Boolean).join(' ')
}

/** The value that a path such as `args.action` leads to. */
export function valueAt(record: object, path: string): unknown {
  let value: unknown = record
  for (const key of path.split('.'))
    value = value instanceof Object && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined
  return value
}

/** A name, in quotes unless it is a single plain word. */
export function word(name: string): string {
  return /^[\w.-]+$/.test(name) ? name : JSON.stringify(name)
}

function statusOf(record: GoldenRecord): string {
  switch (record.type) {
    case 'process.exit':
      return record.expected ? 'expected' : 'unexpected'
    case 'fault':
      return word(record.kind)
    case 'turn.end':
    case 'scenario.end':
      return record.status
    case 'tool.result':
      return record.isError ? 'error' : 'ok'
    case 'permission.reply':
      return record.allowed ? 'allowed' : 'denied'
    default:
      return ''
  }
}

function sortKeys(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
}
