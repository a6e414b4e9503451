import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { possibleSteps } from './fault-state.ts'
import { sequences } from './generate.ts'
import { postSystem } from './testing/post.ts'
import type { System } from './types.ts'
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
  // #region preconditions
  const preconditions: System['preconditions'] = {
    kill: ({ agent }) => agent.name === 'b',
    ask: ({ agent, earlier }) => earlier.some((step) => step.do === 'send' && step.on === agent.name),
    send: ({ peer }) => peer.state !== 'down',
  }
  // #endregion
  const runs = await sample(planOf({ faults: ['kill'], preconditions }), 1, 20)

  for (const steps of runs) {
    const ofB = steps.filter((step) => step.do === 'kill' || step.do === 'restart' || step.peer === 'b')
    expect(ofB.map((step) => step.do).join()).not.toMatch(/kill(,ask|,reply)*,send/)
    expect(steps.filter((step) => step.do === 'kill' && step.on !== 'b')).toEqual([])
    expect(steps.find((step) => step.on === 'a').do).not.toBe('ask')
  }
  expect(actions(runs)).toEqual(['ask', 'kill', 'reply', 'restart', 'send'])
})

test('the faults that need interception come when they are listed, each on what it can hit', async () => {
  const faults = ['kill', 'failStart', 'cut', 'delay', 'split', 'tear', 'stale', 'jumpClock']
  const agents = { a: { host: { name: 'toy' } }, b: { host: { name: 'toy' } } }
  const harsh = planOf({ agents, faults, files: { a: 'mail' } })

  const runs = await sample(harsh, 1, 30)

  for (const steps of runs) checkSteps(steps, harsh)
  const hits = runs.flat().flatMap((step) => (faults.slice(1).includes(step.do) ? `${step.do} ${step.on}` : []))
  expect([...new Set(hits)].sort().join()).toBe(
    'cut a,cut b,delay a,delay b,failStart hub,jumpClock machine,split a,split b,stale a,tear a',
  )
  const host = { name: 'bun', unsupported: { jumpClock: 'no way' } }
  expect(() => planOf({ agents: { ...agents, c: { host } }, faults: ['jumpClock'] })).toThrow(
    'bun does not support jumpClock',
  )
  expect(() => planOf({ agents, faults: ['tear'] })).toThrow('it needs the files that a writes, in `files`')
  expect(() => planOf({ agents, faults: ['cut'], helpers: {} })).toThrow('it needs `helpers`')
})
