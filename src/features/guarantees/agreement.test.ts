import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Redactor } from '../../sandbox/redact.ts'
import { toGolden } from '../goldens/golden.ts'
import { findArrows } from '../trace/arrows.ts'
import { findViolations } from './guarantees.ts'
import { arrives, call, crash, end, fault, history, start } from './testing/histories.ts'

const agent = fc.constantFrom('a', 'b', 'c')
const key = fc.constantFrom('one', 'two', 'three', 'four')
const message = fc.record({
  from: agent,
  to: fc.constantFrom('a', 'b', 'c', 'alias', undefined),
  key,
  kind: fc.constantFrom('send', 'send', 'ask', 'reply'),
  answers: fc.option(key, { nil: undefined }),
  ending: fc.constantFrom('ok', 'ok', 'ok', 'error', 'none'),
  copies: fc.constantFrom(0, 1, 1, 1, 2),
  isEarly: fc.boolean(),
})
const trouble = fc
  .tuple(agent, fc.nat(3))
  .map(([name, n]) => [crash(name), [crash(name), start(name)], fault(name, 'freeze'), arrives(name, 'one')][n])
const steps = fc.array(fc.oneof({ arbitrary: message, weight: 4 }, trouble), { minLength: 4, maxLength: 14 })

function play(step, id) {
  if (!step.ending) return step
  const { from, to, key, kind, answers, ending, copies, isEarly } = step
  const own = [
    call(from, key, to, { kind, answers, id }),
    ending === 'none' ? [] : end(from, id, { isError: ending === 'error' }),
  ]
  const arrivals = Array(copies).fill(arrives(to === 'alias' || !to ? 'b' : to, key))
  return isEarly ? [arrivals, own] : [own, arrivals]
}

test('arrows, goldens and guarantees agree on every generated history', async () => {
  const redactor = new Redactor({})
  const seen = new Set()
  const property = fc.property(fc.noBias(steps), (steps) => {
    const whole = history(steps.map(play))
    const arrows = findArrows(whole.records, true)
    const golden = toGolden(whole.records, { prevents: 'x', described: true, redactor })
    const having = (status) => arrows.filter((arrow) => arrow.status === status)
    // A violation's proof starts with the call of its message.
    const blamed = (guarantee) => findViolations(whole, [guarantee]).map(({ proof }) => proof[0]?.seq)
    const sentOf = (list) => list.map(({ sent }) => sent)

    const isUnanswered = ({ sent }) =>
      whole.messages.some(({ call, result, reply }) => call.seq === sent && result && !result.delivers && !reply)
    const owed = having('lost').filter(
      (arrow) => arrow.kind === 'send' || (arrow.kind === 'ask' && isUnanswered(arrow)),
    )
    expect(blamed('delivery')).toEqual(sentOf(owed))
    expect(new Set(blamed('noDuplicates'))).toEqual(new Set(sentOf(having('duplicate'))))
    const drawn = arrows.flatMap(({ delivered }) => delivered ?? [])
    expect(drawn.length + blamed('noPhantoms').length).toBe(whole.records.filter(({ delivers }) => delivers).length)
    for (const { call, reply } of whole.messages.filter(({ reply }) => reply)) {
      expect(arrows.find(({ sent }) => sent === reply.call.seq).answers).toBe(call.seq)
      expect(blamed('replies')).not.toContain(call.seq)
      seen.add('answered')
    }
    const calls = golden.match(/tool\.call .*/g)?.join(' ') ?? ''
    for (const status of ['delivered', 'duplicate', 'lost', 'refused', 'unknown'])
      expect(calls.split(status).length - 1).toBe(having(status).length)
    for (const { status } of arrows) seen.add(status)
  })

  await fc.assert(property, { seed: 14, numRuns: 300 })
  expect([...seen].sort()).toEqual(['answered', 'delivered', 'duplicate', 'lost', 'refused', 'unknown'])
})
