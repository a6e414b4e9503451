import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { sequences } from './generate.ts'
import { countSituations, Situations } from './situations.ts'
import { postSystem } from './testing/post.ts'
import { checkSystem } from './validate.ts'

const operations = { send() {}, ask() {}, reply() {}, roster() {} }
const plan = checkSystem(postSystem({}, { agents: { a: {}, b: {}, c: {} }, helpers: { hub: 'hub' }, operations }))
const reached = (...steps) =>
  Object.entries(countSituations(plan, [steps])).flatMap(([name, runs]) => (runs ? name : []))
const toB = (action, text) => ({ do: action, on: 'a', peer: 'b', text })

test('a situation is reached only while its state lasts', () => {
  const [kill, restart] = ['kill', 'restart'].map((action) => ({ do: action, on: 'b' }))
  const reply = { do: 'reply', on: 'b', peer: 'a', text: 'r', ask: 'q' }

  expect(reached(toB('ask', 'q'), kill, toB('send', 'x'))).toEqual([
    'a send to a dead peer',
    'the end of a peer during an ask',
  ])
  expect(reached(toB('ask', 'q'), reply, kill, restart, toB('send', 'x'))).toEqual([])
})

test('only those that the system has the steps for are counted', () => {
  const own = { name: 'jam', inject() {}, undo() {} }

  expect(countSituations(checkSystem(postSystem({}, { faults: ['hold', own] })), [])).toEqual({
    'a send to a busy peer': 0,
    'a second send to a busy peer': 0,
    'the fault jam': 0,
    'a message during jam': 0,
  })
})

test("the name of a user's fault does not steer other steps", () => {
  const own = checkSystem(postSystem({}, { faults: ['hold', { name: 'busy', inject() {} }] }))
  const [hold, release] = ['hold', 'release'].map((action) => ({ do: action, on: 'b' }))

  expect(new Situations(own).isNew(hold)).toBe(true)
  expect(new Situations(own, [hold, toB('send', 'x'), toB('send', 'y'), release]).isNew(hold)).toBe(false)
})

test('runs are steered to every situation', async () => {
  const counts = Object.values(countSituations(plan, await fc.sample(sequences(plan, 60), { seed: 1, numRuns: 40 })))

  expect(Math.min(...counts)).toBeGreaterThan(15)
})
