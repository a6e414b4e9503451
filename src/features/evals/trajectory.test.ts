import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { matchTrajectory } from './trajectory.ts'

const call = (name, agent = 'manager') => ({ type: 'tool.call', agent, name })
const [plan, act, note] = ['plan', 'act', 'note'].map((name) => call(name))

test.for([
  [[plan, act], true, true, true],
  [[act, plan], false, false, true],
  [[plan, note, act], false, true, false],
  [[plan, act, act], false, true, false],
  [[plan], false, false, false],
  [[], false, false, false],
])('the modes judge %j', ([actual, ...verdicts]) => {
  const modes = ['strict', 'ordered', 'unordered']
  expect(modes.map((mode) => matchTrajectory(actual, [plan, act], { mode }).pass)).toEqual(verdicts)
})

test('each mode agrees with trying every pairing', async () => {
  const pairings = (steps, free) =>
    steps.length === 0
      ? [[]]
      : free
          .filter((at) => steps[0].includes(at))
          .flatMap((at) =>
            pairings(
              steps.slice(1),
              free.filter((other) => other !== at),
            ).map((rest) => [at, ...rest]),
          )
  const cases = fc.nat(5).chain((size) => {
    const ids = [...Array(size).keys()]
    return fc.tuple(
      fc.constant(ids),
      fc.array(fc.subarray(ids), { minLength: Math.max(size - 2, 0), maxLength: size + 1 }),
    )
  })
  const seen = new Set()
  const property = fc.property(cases, ([ids, steps]) => {
    const all = pairings(steps, ids)
    const ordered = all.some((pairing) => pairing.every((at, i) => i === 0 || at > pairing[i - 1]))
    const isWhole = ids.length === steps.length
    const patterns = steps.map((step) => ({ id: (id) => step.includes(id) }))
    const events = ids.map((id) => ({ id }))
    const truth = { strict: ordered && isWhole, ordered, unordered: all.length > 0 && isWhole }
    for (const [mode, pass] of Object.entries(truth)) {
      const judge = () => matchTrajectory(events, patterns, { mode }).pass
      if (mode === 'ordered' && steps.length === 0) expect(judge).toThrow('has no steps')
      else expect(judge()).toBe(pass)
      if (ids.length > 2) seen.add(`${mode} ${pass}`)
    }
  })
  await fc.assert(property, { seed: 9, numRuns: 2000 })
  expect(seen.size).toBe(6)
})

test('a loose step leaves a narrow one its event', () => {
  expect(matchTrajectory([plan, act], [{ type: 'tool.call' }, plan], { mode: 'unordered' }).pass).toBe(true)
})

test.for(['strict', 'ordered', 'unordered'])('a %s miss names the step and the nearest event', (mode) => {
  const { reason } = matchTrajectory([plan, call('review'), act], [plan, call('review', 'reviewer'), act], { mode })
  expect(reason).toContain("Step 2 of 3, { type: 'tool.call', agent: 'reviewer', name: 'review' }")
  expect(reason).toContain("Nearest is event 2: manager (wanted 'reviewer')  tool.call  name: 'review'")
})

test('a miss tells an event out of order, one too many and one that two steps want', () => {
  expect(matchTrajectory([act, plan], [plan, act], { mode: 'ordered' }).reason).toMatch(
    /did not happen after step 1 \(event 2\)\.\nNearest is event 1/,
  )
  expect(matchTrajectory([act, plan], [plan, act]).reason).toMatch(/event 2: .*'plan'\nIn its place: .*'act'/)
  expect(matchTrajectory([plan, note], [plan]).reason).toMatch(/no step wants event 2: .*'note'/)
  expect(matchTrajectory([plan], [plan, plan], { mode: 'unordered' }).reason).toContain('Step 1 needs that one')
})

test('objects of any shape are judged, and odd ones break nothing', () => {
  expect(matchTrajectory([{ actor: 'qa', did: 'tested it' }], [{ actor: 'qa', did: /test/ }]).pass).toBe(true)
  for (const odd of [null, 'plan', { type: 'x', text: 5 }, { type: 'x', text: null }, { type: 'x' }]) {
    expect(matchTrajectory([odd], [{ args: (args) => args.to === 'qa' }]).reason).toContain('Nearest is event 1')
  }
})

test('bad input is refused', () => {
  expect(() => matchTrajectory([], [], { mode: 'subset' })).toThrow("'mode' must be one of 'strict'")
  expect(() => matchTrajectory(Promise.resolve([]), [])).toThrow('an array of events')
  expect(() => matchTrajectory([], ['plan'])).toThrow('an array of patterns')
  expect(() => matchTrajectory([plan], [async () => false])).toThrow('returned a promise')
})
