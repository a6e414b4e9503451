// Writes a first `messages` description from records that have none. Its text comes from plugins and models, so
// every part of it is escaped.
import { escapeControls } from '../base/escape-controls.ts'
import { formatValue } from '../base/format.ts'
import { guessMessage, hasWords } from './guess.ts'
import type { Arrival, History, MessageRecord } from './types.ts'

const CALLS_READ = 200
const CONTEXT = 60

interface Sample {
  call: MessageRecord<'tool.call'>
  args: Record<string, unknown>
  /** The names of the arguments that hold the receiver and the message. */
  toField: string
  keyField: string
  key: string
  arrival?: Arrival
}

/** The source of a description, or nothing if no call names a peer. */
export function draftDescription(history: History): string | undefined {
  const calls = history.records.flatMap((record) => (record.type === 'tool.call' ? record : []))
  const samples = calls.slice(0, CALLS_READ).flatMap((call) => toSample(call, history) ?? [])
  if (samples.length === 0) return undefined
  const byShape = Map.groupBy(samples, ({ call, toField, keyField }) => JSON.stringify([call.name, toField, keyField]))
  const names = [...history.agents.keys()]
  const arrivals = samples.flatMap(({ arrival, key }) => (arrival ? draftArrival(arrival, key, names) : []))
  const either = (cases: string[]): string =>
    cases.length === 1 ? ` ${cases[0]}` : cases.map((each) => `\n    (${each})`).join(' ||')
  return [
    'const messages: Messages = {',
    `  sent: ({ name, args }) =>${either([...byShape.values()].map(draftCall))},`,
    arrivals.length > 0
      ? `  delivered: (event) =>${either([...new Set(arrivals)].slice(0, 5))},`
      : '  delivered: () => undefined, // None of them arrived. Return the key from the event that brings one.',
    '}',
  ].join('\n')
}

function toSample(call: Sample['call'], { agents, records }: History): Sample | undefined {
  const args = (call.args ?? {}) as Sample['args']
  const isPeer = (value: unknown): boolean => value !== call.agent && agents.has(value as string)
  const key = guessMessage(call, agents)?.key
  const toField = Object.keys(args).find((name) => [args[name]].flat().some(isPeer))
  const keyField = Object.keys(args).find((name) => args[name] === key)
  if (key === undefined || toField === undefined || keyField === undefined) return undefined
  const receivers = [args[toField]].flat()
  const arrival = records.find(
    (record): record is Arrival =>
      (record.type === 'tool.result' || (record.type === 'message.user' && record.source !== 'user')) &&
      receivers.includes(record.agent) &&
      hasWords(record.text, key),
  )
  return { call, args, toField, keyField, key, arrival }
}

function draftCall(samples: readonly Sample[]): string {
  const { call, args, toField, keyField } = samples[0] as Sample
  const field = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? `args?.${name}` : `args?.[${literalOf(name)}]`)
  const selector = Object.keys(args).find((name) => /^(action|op|operation|command|type|kind|mode)$/i.test(name))
  const values = [...new Set(samples.map((each) => each.args[selector as string]))].filter(
    (value) => typeof value === 'string',
  )
  return [
    `name === ${literalOf(call.name)}`,
    ...(selector && values.length > 0 ? [`${literalOf(values)}.includes(${field(selector)})`] : []),
    `{ key: ${field(keyField)}, to: ${field(toField)} }`,
  ].join(' && ')
}

function draftArrival(arrival: Arrival, key: string, names: readonly string[]): string {
  const at = arrival.text.lastIndexOf(key)
  const [before, after] = [arrival.text.slice(0, at), arrival.text.slice(at + key.length)]
  if (arrival.type === 'message.user') {
    const start =
      before.length > CONTEXT
        ? toPattern(before.slice(-CONTEXT).replace(/^\S*/, ''), names)
        : `^${toPattern(before, names)}`
    const end = after ? `(.*?)${toPattern(/^\W*\w*/.exec(after)?.[0] ?? '', names)}` : '(.*)'
    return `event.type === 'message.user' && event.source === ${literalOf(arrival.source)} && /${start}${end}/s.exec(event.text)?.[1]`
  }
  // A result may list several messages, each on a line or in a field of its own.
  const label = (/[^\n{,]*$/.exec(before.slice(-CONTEXT))?.[0] ?? '').trimStart()
  const end = /^[^\n]/.test(after) ? toPattern(after.slice(0, 1), names) : '$'
  const pattern = `/${toPattern(label, names) || '^'}(.+?)${end}/gm`
  return `event.type === 'tool.result' && event.name === ${literalOf(arrival.name)} && [...event.text.matchAll(${pattern})].map((match) => match[1] ?? '')`
}

function literalOf(value: unknown): string {
  return escapeControls(formatValue(value))
}

/** Matches the text, with any word in place of an agent's name or an id. */
function toPattern(text: string, names: readonly string[]): string {
  const parts = text.split(/([\p{L}\p{N}_]+(?:[.-][\p{L}\p{N}_]+)*)/u)
  const literal = (part: string): string =>
    escapeControls(part.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll('\n', '\\n'))
  return parts.map((part) => (names.includes(part) || /\d/.test(part) ? '\\S+?' : literal(part))).join('')
}
