// Finds messages by their text, for a test that does not describe them.
import type { Arrival, Labels, Message, States } from './types.ts'

// An arrival is compared with at least this many recent calls, and with those that named a peer and have not arrived.
const WINDOW = 100
// Each process reports over its own connection, so an arrival can be recorded this long before its call.
const SKEW_MS = 250

/** The message is the longest argument, preferring those that are named like one. One that names a peer says for whom. */
export function guessMessage(call: Message['call'], agents: States['agents']): Labels['sends'] {
  const strings = Object.entries(call.args ?? {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string',
  )
  const to = strings.find(([, value]) => value !== call.agent && agents.has(value))?.[1]
  const weight = ([name, value]: [string, string]): number =>
    value.length + (/message|text|body|content|question|prompt/i.test(name) ? 1e9 : 0)
  const [, key] =
    strings.filter(([, value]) => value.length > 1 && !agents.has(value)).sort((a, b) => weight(b) - weight(a))[0] ?? []
  return key === undefined ? undefined : { kind: 'send', key, to }
}

/** Returns a function that gives the messages which a record may deliver. It has to be called in the records' order. */
export function guessSources(
  messages: readonly Message[],
  calls: ReadonlyMap<Arrival, Message['call']>,
): (arrival: Arrival) => Message[] {
  const recent: Message[] = []
  let next = 0
  return (arrival) => {
    for (; (messages[next]?.call.seq ?? arrival.seq) < arrival.seq; next++) recent.push(messages[next] as Message)
    trim(recent)
    // A result brings a message only if its call was already waiting. Otherwise every file that two agents share would be one.
    if (arrival.type === 'tool.result')
      return longestIn(
        arrival,
        recent.filter(({ call }) => call.seq > (calls.get(arrival)?.seq ?? -1)),
      )
    if (arrival.source === 'user') return []
    const earlier = longestIn(arrival, recent)
    if (earlier.some(({ to = arrival.agent }) => to === arrival.agent)) return earlier
    return longestIn(
      arrival,
      messages.slice(next, next + WINDOW).filter(({ call }) => call.t <= arrival.t + SKEW_MS),
    )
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

// If both "tests" and "run the tests" were sent, an arrival that has the second does not deliver the first.
function longestIn({ agent, text }: Arrival, messages: readonly Message[]): Message[] {
  const matching = messages.filter(({ from, key }) => from !== agent && hasWords(text, key))
  const longest = Math.max(...matching.map(({ key }) => key.length))
  return matching.filter(({ key }) => key.length === longest)
}

// Drops what has arrived, oldest first, so that a long trace costs no more for each record than a short one.
function trim(recent: Message[]): void {
  if (recent.length <= 2 * WINDOW) return
  const old = recent.splice(0, recent.length - WINDOW)
  recent.unshift(...old.filter(({ to, arrivals }) => to !== undefined && arrivals.length === 0).slice(-10 * WINDOW))
}
