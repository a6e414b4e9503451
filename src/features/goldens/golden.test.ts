import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { call, heard, stamped } from '../../../test/support/trace-records.ts'
import { Redactor } from '../../sandbox/redact.ts'
import { readGolden, toGolden } from './golden.ts'
import { checkFields } from './lines.ts'

const redactor = new Redactor({ '<home>': '/scratch/home' })
const golden = (records, options = {}) =>
  toGolden(stamped(records), { prevents: 'a bug', described: false, redactor, ...options })

// Each sender is a session. Two of them belong to one agent.
const SENDERS = [
  { agent: 'planner', session: 'p1' },
  { agent: 'planner', session: 'p2' },
  { agent: 'critic', session: 'c' },
]

/** Merges the queues, each in its own order. */
function interleave(queues, random) {
  const left = queues.map((queue) => [...queue]).filter((queue) => queue.length > 0)
  const merged = []
  while (left.length > 0) {
    const at = random.pop() % left.length
    merged.push(left[at].shift())
    if (left[at].length === 0) left.splice(at, 1)
  }
  return merged
}

const turn = (origin, ...records) =>
  [{ type: 'turn.start' }, ...records.flat(), { type: 'turn.end', status: 'completed' }].map((each) => ({
    ...each,
    ...origin,
  }))

/** One run in which the senders and the test write to a worker. `tamper` changes what arrives from the first sender. */
function history({ counts, prompts, described, byContent }, random, tamper = (texts) => texts) {
  const mail = counts.map((count, sender) => Array.from({ length: count }, (_, n) => `note ${sender}x${n}`))
  const sending = mail.map((texts, sender) => {
    const sends = texts.map((key) =>
      call('', { to: 'worker', text: key }, 'ok', described && { sends: { kind: 'send', key, to: 'worker' } }),
    )
    const results = sends.map(([, result]) => [result])
    return turn(
      SENDERS[sender],
      heard('', 'go', { source: 'user' }),
      sends.map(([start]) => start),
      interleave(results, random),
    )
  })
  const queues = mail.map((texts, sender) =>
    (sender === 0 ? tamper(texts) : texts).map((key) => heard('', `Mail: ${key}`, described && { delivers: key })),
  )
  const inbox = interleave([...queues, Array(prompts).fill(heard('', 'work', { source: 'user' }))], random)
  // A script answers by content or by position. The host's context goes to whichever turn is first.
  const working = inbox.flatMap((message, at) =>
    turn(
      { agent: 'worker', session: 'w' },
      interleave([[message], at === 0 ? [heard('', 'context', { source: 'plugin' })] : []], random),
      (byContent ? message.text.includes('0x') : at % 2 === 0) ? call('', {}) : [],
    ),
  )
  const start = { type: 'process.start', agent: 'worker', pid: random.pop(), phase: 1 }
  // A guess needs the send to be recorded first.
  const records = described ? interleave([...sending, working], random) : [...interleave(sending, random), ...working]
  return golden([start, ...records], { described })
}

describe('over generated histories', () => {
  const plan = fc.record({
    counts: fc.tuple(fc.integer({ min: 2, max: 4 }), fc.nat(3), fc.nat(3)),
    prompts: fc.nat(2),
    described: fc.boolean(),
    byContent: fc.boolean(),
  })
  const chance = fc.noBias(fc.array(fc.nat(1000), { minLength: 400, maxLength: 400 }))
  const check = (predicate) =>
    fc.assert(
      fc.property(plan, chance, fc.nat(), (plan, random, n) => predicate(plan, [...random], n)),
      { seed: 6, numRuns: 200, endOnFailure: true },
    )

  test('harmless interleaving changes nothing', () => {
    return check((plan, random) => void expect(history(plan, random)).toBe(history(plan, random)))
  })

  test.for([
    ['lost', (texts, at) => texts.toSpliced(at, 1), /send to worker lost/],
    ['doubled', (texts, at) => texts.toSpliced(at, 0, texts[at]), /message.user planner#\d duplicate/],
    [
      'reordered',
      (texts, at) => texts.toSpliced(at, 2, texts[at + 1], texts[at]),
      /#2\n.*planner#1|#3\n.*planner#2|#4\n.*planner#3/,
    ],
  ])('a %s message shows', ([, tamper, sign]) => {
    return check((plan, random, n) => {
      expect(history(plan, random)).not.toMatch(sign)
      expect(history(plan, random, (texts) => tamper(texts, n % (texts.length - 1)))).toMatch(sign)
    })
  })
})

test('turns with one cause keep their order', () => {
  const prompted = (...records) => turn({ agent: 'a' }, heard('a', 'go', { source: 'user' }), ...records)
  const [idle, busy] = [prompted(), prompted(call('a', {}))]
  expect(golden([...idle, ...busy])).not.toBe(golden([...busy, ...idle]))
})

test('a message of an unknown sender counts if it wakes the agent', () => {
  expect(golden(turn({ agent: 'a' }, heard('a', 'tick', { source: 'timer' })))).toContain('from the source timer')
})

test("a send by the test and one by the agent's model have one order", () => {
  const sends = [
    ...call('a', { to: 'b', text: 'first' }).map((each) => ({ ...each, direct: true })),
    ...turn({ agent: 'a', session: 's' }, call('a', { to: 'b', text: 'second' })),
  ]
  expect(golden([...sends, heard('b', 'second'), heard('b', 'first')])).toMatch(/a#2\n.*a#1/)
})

test('mail for an agent that is down is unknown, which older files call lost', () => {
  const records = [{ type: 'process.exit', agent: 'b' }, ...call('a', { to: 'b', text: 'later' })]
  expect(golden(records)).toContain('send to b unknown')
  expect(golden(records, { callsUnknownLost: true })).toContain('send to b lost')
})

test('only chosen fields are kept, and they are redacted', () => {
  const args = { file: '/scratch/home/a', apiKey: 'hunter2', more: { z: 'x\ny', a: 1 }, other: 'private' }
  const fields = { 'tool.call': ['name', 'args.file', 'args.apiKey', 'args.more', 'args.absent.deep'] }
  expect(golden(call('a', args, 'private'), { fields, prevents: ' two\nlines ' })).toBe(
    `agent-troupe golden trace, version 1
prevents: two lines

agent a
  session
    turns
      tool.call name="tell" args.file="<home>/a" args.apiKey="***" args.more={"a":1,"z":"x\\ny"}
      tool.result ok
`,
  )
})

test.for([
  [{ output: ['text'] }, /no 'output' events/],
  [{ 'tool.call': 'name' }, /must be an array/],
  [{ 'tool.call': ['callId'] }, /cannot keep 'callId' of tool.call. It can keep: name, args\./],
])('the fields %j are refused', ([fields, message]) => {
  expect(() => checkFields(fields)).toThrow(message)
})

test.for([
  ['no last line end', (text) => text.trimEnd()],
  ['blank lines at its end', (text) => `${text}\n \n`],
  ['spaces at the ends of lines', (text) => text.replaceAll('\n', ' \t\n')],
  ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('a file with %s reads as it was written', ([, edit]) => {
  const text = golden([call('a', {})])

  expect(readGolden(edit(text), 'g.txt')).toBe(text)
})

test('a version is compared as a number', () => {
  expect(() => readGolden('agent-troupe golden trace, version 10\n', 'g.txt')).toThrow(/version 10.*Upgrade/)
})

test('a result that delivers several messages names them all, whoever sent first', () => {
  const send = (agent) => call(agent, {}, 'ok', { sends: { kind: 'send', key: agent, to: 'worker' } })
  const fetching = (...senders) => {
    const [fetch, result] = call('worker', {})
    return golden([...senders.flatMap(send), fetch, { ...result, batch: senders }], { described: true })
  }

  expect(fetching('critic', 'planner')).toContain('critic#1, planner#1')
  expect(fetching('planner', 'critic')).toBe(fetching('critic', 'planner'))
})
