import type { MessageKind, RecordOf, TraceRecord } from './format.ts'

/** A message from one agent to another. `sent` and `delivered` are the `seq` of records. */
export interface Arrow {
  kind: MessageKind
  from: string
  to?: string
  text: string
  /**
   * - `lost`: the call did not fail, and nothing arrived
   * - `refused`: the call failed, and nothing arrived
   * - `duplicate`: a further delivery of a message that had arrived
   */
  status: 'delivered' | 'lost' | 'refused' | 'duplicate'
  sent: number
  delivered?: number
  /** For a reply, the `sent` of the ask that it answers. */
  answers?: number
  /** It was found by its text, and not by the test's description. */
  guess: boolean
}

type Call = RecordOf<'tool.call'>
type Arrival = RecordOf<'message.user' | 'tool.result'>

/** A call that may be a message. */
interface Candidate {
  call: Call
  /** What is sure of it so far. */
  arrow: Arrow
  /** It counts as a message even if nothing arrives. */
  certain: boolean
  arrivals: Arrow[]
}

// Guessing compares each arrival with this many recent calls, and with those that named a peer and have not arrived.
const WINDOW = 100
// Each process reports over its own connection, so a delivery can be heard of this long before its send.
const SKEW_MS = 250

/** Links each send to its delivery, and each ask to its reply. In the order of sending. */
export function findArrows(records: readonly TraceRecord[], described: boolean): Arrow[] {
  const agents = new Set(records.flatMap(({ agent }) => agent ?? []))
  const candidates: Candidate[] = []
  const byCall = new Map<string, Candidate>()
  const callIds = new Map<string, number>()
  let early: { arrival: Arrival; own?: Candidate }[] = []
  const finder = described ? byKey() : byText()
  for (const record of records) {
    if (record.type === 'tool.call') {
      callIds.set(callKey(record), record.seq)
      const candidate = described ? declared(record, agents) : guessed(record, agents)
      if (!candidate) continue
      candidates.push(candidate)
      byCall.set(callKey(record), candidate)
      finder.add(candidate)
      early = early.filter(({ arrival, own }) => {
        const isIts = arrival.t >= record.t - SKEW_MS && finder.find(arrival) === candidate
        if (isIts) arrive(candidate, arrival, own)
        return !isIts && arrival.t >= record.t - SKEW_MS
      })
    } else if (record.type === 'tool.result' || record.type === 'message.user') {
      const own = record.type === 'tool.result' ? byCall.get(callKey(record)) : undefined
      if (own && record.type === 'tool.result' && record.isError) own.arrow.status = 'refused'
      const source = finder.find(record, record.type === 'tool.result' ? callIds.get(callKey(record)) : undefined)
      if (source) arrive(source, record, own)
      else if (described ? record.delivers !== undefined : record.type === 'message.user')
        early.push({ arrival: record, own })
    }
  }
  return candidates.flatMap(({ arrow, certain, arrivals }) => (arrivals.length > 0 ? arrivals : certain ? arrow : []))
}

export function callKey({ agent, session, callId }: RecordOf<'tool.call' | 'tool.result'>): string {
  return `${agent}/${session}/${callId}`
}

/** `ask` is the call whose result this is, if that was a message too. */
function arrive(source: Candidate, { seq, agent }: Arrival, ask?: Candidate): void {
  const status = source.arrivals.some(({ to }) => to === agent) ? 'duplicate' : 'delivered'
  const arrow: Arrow = { ...source.arrow, to: agent, status, delivered: seq }
  source.arrivals.push(arrow)
  if (!ask?.arrivals.some(({ to }) => to === arrow.from)) return
  arrow.answers = ask.call.seq
  if (!arrow.guess) return
  arrow.kind = 'reply'
  for (const each of ask.arrivals) each.kind = 'ask'
}

function declared(call: Call, agents: ReadonlySet<string>): Candidate | undefined {
  if (!call.sends) return undefined
  const { kind, key, to } = call.sends
  const arrow: Arrow = {
    kind,
    from: call.agent,
    to: agents.has(to as string) ? to : undefined,
    text: key,
    status: 'lost',
    sent: call.seq,
    guess: false,
  }
  return { call, arrow, certain: true, arrivals: [] }
}

// The message is the longest argument, preferring those that are named like one. An argument that names a peer says for whom.
function guessed(call: Call, agents: ReadonlySet<string>): Candidate | undefined {
  const strings = Object.entries(call.args ?? {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  )
  const to = strings.find(([, value]) => value !== call.agent && agents.has(value))?.[1]
  const weight = ([name, value]: [string, string]): number =>
    value.length + (/message|text|body|content|question|prompt/i.test(name) ? 1e9 : 0)
  const [, text] =
    strings.filter(([, value]) => value.length > 1 && !agents.has(value)).sort((a, b) => weight(b) - weight(a))[0] ?? []
  if (text === undefined) return undefined
  const arrow: Arrow = { kind: 'send', from: call.agent, to, text, status: 'lost', sent: call.seq, guess: true }
  return { call, arrow, certain: to !== undefined, arrivals: [] }
}

interface Finder {
  add(candidate: Candidate): void
  /** `calledAt` is the `seq` of the call that a result belongs to. */
  find(arrival: Arrival, calledAt?: number): Candidate | undefined
}

// The oldest that has not arrived here, or else the newest that has. One whose call failed comes last.
function choose(matching: readonly Candidate[], agent: string): Candidate | undefined {
  const possible = matching.filter(({ arrow }) => arrow.from !== agent && (arrow.to ?? agent) === agent)
  const fresh = possible.filter(({ arrivals }) => !arrivals.some(({ to }) => to === agent))
  return (
    fresh.find(({ arrow, arrivals }) => arrow.status === 'lost' && arrivals.length === 0) ?? fresh[0] ?? possible.at(-1)
  )
}

// Drops what has arrived, oldest first, so that a long trace costs no more for each record than a short one.
function trim(candidates: Candidate[]): void {
  if (candidates.length <= 2 * WINDOW) return
  const old = candidates.splice(0, candidates.length - WINDOW)
  candidates.unshift(...old.filter(({ certain, arrivals }) => certain && arrivals.length === 0).slice(-10 * WINDOW))
}

function byKey(): Finder {
  const sent = new Map<string | undefined, Candidate[]>()
  return {
    add(candidate) {
      const same = sent.get(candidate.arrow.text) ?? []
      sent.set(candidate.arrow.text, same)
      same.push(candidate)
      trim(same)
    },
    find: ({ delivers, agent }) => choose(sent.get(delivers) ?? [], agent),
  }
}

function byText(): Finder {
  const recent: Candidate[] = []
  return {
    add(candidate) {
      recent.push(candidate)
      trim(recent)
    },
    find(arrival, calledAt = -1) {
      if (arrival.type === 'message.user' && arrival.source === 'user') return undefined
      // A result brings a message only if its call was already waiting. Otherwise every file that two agents share would be one.
      const matching = recent.filter(({ call, arrow }) => call.seq > calledAt && hasWords(arrival.text, arrow.text))
      // "tests" is not the message where "run the tests" is.
      const longest = Math.max(
        ...matching.filter(({ arrow }) => arrow.from !== arrival.agent).map(({ arrow }) => arrow.text.length),
      )
      return choose(
        matching.filter(({ arrow }) => arrow.text.length === longest),
        arrival.agent,
      )
    },
  }
}

/** Whether `words` stands in the text, and not as part of a longer word. */
export function hasWords(text: string, words: string): boolean {
  const joins = (a = '', b = ''): boolean => /^[a-z\d]{2}$/i.test(a + b)
  for (let at = text.indexOf(words); at !== -1; at = text.indexOf(words, at + 1)) {
    if (!joins(text[at - 1], words[0]) && !joins(words.at(-1), text[at + words.length])) return true
  }
  return false
}
