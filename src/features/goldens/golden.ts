// A golden trace keeps each order that a run guarantees, and sorts whatever may race. docs/goldens.md has the rules.

import type { Redactor } from '../../sandbox/redact.ts'
import type { TraceRecord } from '../trace/format.ts'
import { eventLine, type GoldenFields, type GoldenRecord, isGolden, word } from './lines.ts'
import { type Mail, nameMessages } from './messages.ts'

const HEADING = 'agent-troupe golden trace, version'
const VERSION = 1

export interface GoldenSettings {
  prevents: string
  fields?: GoldenFields
  /** Whether the test described its messages. */
  described: boolean
  redactor: Redactor
  /** Files from before the outcome `unknown` say `lost` in its place, and they still have to match. */
  callsUnknownLost?: boolean
}

interface View extends Mail {
  line(record: GoldenRecord, note?: string): string
  sessionOf(record: GoldenRecord): string | undefined
}

/** The text of the golden file for these records. */
export function toGolden(records: readonly TraceRecord[], settings: GoldenSettings): string {
  const { prevents, fields = {}, redactor } = settings
  const agents = Map.groupBy(records.filter(isGolden), ({ agent }) => agent)
  const sessionOf = sessionFinder(agents)
  const view: View = {
    ...nameMessages(records, settings, sessionOf),
    line: (record, note = '') => eventLine(record, note, fields, redactor),
    sessionOf,
  }
  const blocks = [...agents].map(([name, own]) => block(`agent ${word(name)}`, agentBlocks(own, view)))
  const head = `${HEADING} ${VERSION}\nprevents: ${redactor.text(prevents).trim().replace(/\s+/g, ' ')}`
  return `${[head, ...blocks.flat().sort()].join('\n\n')}\n`
}

/** A golden file's text, without the white space that an editor may have changed. Throws if its format is newer. */
export function readGolden(content: string, file: string): string {
  const lines = content.trim().split(/\r\n?|\n/)
  const text = lines.map((line) => `${line.trimEnd()}\n`).join('')
  const version = text.startsWith(HEADING) ? Number.parseInt(text.slice(HEADING.length), 10) : VERSION
  if (version > VERSION)
    throw new Error(
      `${file} is a golden trace of version ${version}, and this agent-troupe reads up to version ${VERSION}. Upgrade agent-troupe.`,
    )
  return text
}

// The test's own calls name no session. Where an agent has only one, they are made in that.
function sessionFinder(agents: ReadonlyMap<string, GoldenRecord[]>): View['sessionOf'] {
  const only = new Map<string, string | undefined>()
  for (const [name, records] of agents) {
    const [first, second] = new Set(records.flatMap(({ session }) => session ?? []))
    if (second === undefined) only.set(name, first)
  }
  return ({ agent, session }) => session ?? only.get(agent)
}

function agentBlocks(records: readonly GoldenRecord[], view: View): string[] {
  const lanes = Map.groupBy(records, laneOf)
  const calls = lanes.get('test') ?? []
  const sessions = Map.groupBy(lanes.get('session') ?? [], view.sessionOf)
  return [
    ...block('process', steps(lanes.get('process') ?? [], view)),
    ...block('scenario', steps(lanes.get('scenario') ?? [], view)),
    ...block('called by the test', [
      ...steps(calls, view),
      ...inboxes(
        calls.filter(({ seq }) => view.deliveries.has(seq)),
        view,
      ),
    ]),
    ...[...sessions.values()].flatMap((own) => block('session', sessionBlocks(own, view))).sort(),
  ]
}

function laneOf({ type, direct }: GoldenRecord): 'test' | 'process' | 'scenario' | 'session' {
  if (direct) return 'test'
  if (type === 'fault' || type.startsWith('process.')) return 'process'
  return type.startsWith('scenario.') ? 'scenario' : 'session'
}

// Two messages that race may start their turns in either order, so list the messages separately from the turns.
function sessionBlocks(records: readonly GoldenRecord[], view: View): string[] {
  const turns = splitTurns(records)
  const received = turns.flatMap((turn) => arrivals(turn, view))
  const causes = new Set(received.flatMap((record) => (record.type === 'message.user' ? origin(record, view)[0] : [])))
  const bodies = turns
    .map((turn) => steps(turn, view).map((line, at) => (at > 0 && turn[0]?.type === 'turn.start' ? `  ${line}` : line)))
    .flatMap((lines) => lines.join('\n') || [])
  return [
    ...inboxes(received, view),
    ...(causes.size > 1 ? block('turns, in any order', bodies.sort()) : block('turns', bodies)),
  ]
}

/** The events between two turns form a group of their own. */
function splitTurns(records: readonly GoldenRecord[]): GoldenRecord[][] {
  const turns: GoldenRecord[][] = []
  for (const record of records) {
    const turn = turns.at(-1)
    if (!turn || record.type === 'turn.start' || turn.at(-1)?.type === 'turn.end') turns.push([record])
    else turn.push(record)
  }
  return turns
}

// Keep a message with no known sender only if it started the turn. Any other is context that the host added.
function arrivals(turn: readonly GoldenRecord[], { deliveries }: View): GoldenRecord[] {
  const isKnown = (record: GoldenRecord): boolean =>
    deliveries.has(record.seq) || (record.type === 'message.user' && record.source === 'user')
  const messages = turn.filter(({ type }) => type === 'message.user')
  const waking = messages.some(isKnown) ? undefined : messages[0]
  return turn.filter((record) => isKnown(record) || record === waking)
}

function origin(record: GoldenRecord, { deliveries }: View): [channel: string, heading: string] {
  const delivery = deliveries.get(record.seq)
  if (delivery) return [delivery.channel, `from ${delivery.from}`]
  const source = record.type === 'message.user' ? record.source : ''
  return [source, source === 'user' ? 'from the test' : `from the source ${word(source)}`]
}

function inboxes(received: readonly GoldenRecord[], view: View): string[] {
  const channels = Map.groupBy(received, (record) => origin(record, view)[0])
  return [...channels.values()]
    .flatMap((records) =>
      block(
        origin(records[0] as GoldenRecord, view)[1],
        records.map((record) => view.line(record, view.deliveries.get(record.seq)?.name)),
      ),
    )
    .sort()
}

// A result stands right after its call, since parallel calls end in any order.
function steps(records: readonly GoldenRecord[], view: View): string[] {
  const groups: string[][] = []
  const calls = new Map<string, string[]>()
  for (const record of records) {
    if (record.type === 'message.user') continue
    const group = [view.line(record, view.sends.get(record.seq)?.join(', '))]
    if (record.type === 'tool.call') calls.set(record.callId, group)
    const call = record.type === 'tool.result' ? calls.get(record.callId) : undefined
    if (call) call.push(...group)
    else groups.push(group)
  }
  return groups.flat()
}

/** A heading with its items indented below it, or nothing if there are no items. */
function block(heading: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [[heading, ...items].join('\n').replaceAll('\n', '\n  ')]
}
