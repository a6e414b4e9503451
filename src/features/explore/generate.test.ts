import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { possibleSteps } from './fault-state.ts'
import { sequences } from './generate.ts'
import { postSystem } from './testing/post.ts'
import { checkSteps, checkSystem } from './validate.ts'

const operations = { send() {}, ask() {}, reply() {}, roster() {} }
const planOf = (overrides = {}) =>
  checkSystem(postSystem({}, { agents: { a: {}, b: {}, c: {} }, helpers: { hub: 'hub' }, operations, ...overrides }))
const plan = planOf()
const sample = (plan, seed, numRuns = 1) => fc.sample(sequences(plan, 60), { seed, numRuns })
const actions = (runs) => [...new Set(runs.flat().map((step) => step.do))].sort()

test('a seed gives the same steps every time, and another seed others', async () => {
  expect(await sample(plan, 7)).toEqual(await sample(plan, 7))
  expect(await sample(plan, 7)).not.toEqual(await sample(plan, 8))
})

test('every step can follow those before it, no text comes twice, and every kind comes', async () => {
  const runs = await sample(plan, 1, 50)

  for (const steps of runs) {
    checkSteps(steps, plan)
    expect(possibleSteps(steps, plan)).toEqual(steps)
    const texts = steps.flatMap(({ text }) => text ?? [])
    expect(new Set(texts).size).toBe(texts.length)
  }
  expect(actions(runs).join()).toBe('ask,freeze,hold,kill,release,reply,restart,send,stop,thaw')
})

test('only the chosen faults come, with their cures', async () => {
  const some = (faults) => planOf({ faults, operations: { send() {}, roster() {} } })
  const own = { name: 'jam', inject() {}, undo() {} }

  expect(actions(await sample(some(['kill']), 1, 20))).toEqual(['kill', 'restart', 'send'])
  expect(actions(await sample(some([]), 1, 20))).toEqual(['send'])
  expect(actions(await sample(some([own]), 1, 20))).toEqual(['jam', 'send', 'undo-jam'])
})

test('a step comes only where its precondition holds', async () => {
  const preconditions = {
    kill: ({ agent }) => agent.name === 'b',
    ask: ({ agent, earlier }) => earlier.some((step) => step.do === 'send' && step.on === agent.name),
    send: ({ peer }) => peer.state !== 'down',
  }
  const runs = await sample(planOf({ faults: ['kill'], preconditions }), 1, 20)

  for (const steps of runs) {
    const ofB = steps.filter((step) => step.do === 'kill' || step.do === 'restart' || step.peer === 'b')
    expect(ofB.map((step) => step.do).join()).not.toMatch(/kill(,ask|,reply)*,send/)
    expect(steps.filter((step) => step.do === 'kill' && step.on !== 'b')).toEqual([])
    expect(steps.find((step) => step.on === 'a').do).not.toBe('ask')
  }
  expect(actions(runs)).toEqual(['ask', 'kill', 'reply', 'restart', 'send'])
})
