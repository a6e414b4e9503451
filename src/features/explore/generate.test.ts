import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { possibleSteps } from './fault-state.ts'
import { sequences } from './generate.ts'
import { checkSteps } from './validate.ts'

const choices = {
  agents: ['a', 'b', 'c'],
  helpers: ['hub'],
  faults: ['kill', 'stop', 'restart', 'freeze', 'hold'],
  operations: ['send', 'ask'],
  canReply: true,
}
const sample = (given, seed, numRuns = 1) => fc.sample(sequences(given, 60), { seed, numRuns })
const actions = (runs) => [...new Set(runs.flat().map((step) => step.do))].sort()

test('a seed gives the same steps every time, and another seed others', async () => {
  expect(await sample(choices, 7)).toEqual(await sample(choices, 7))
  expect(await sample(choices, 7)).not.toEqual(await sample(choices, 8))
})

test('every step can follow those before it, no text comes twice, and every kind comes', async () => {
  const runs = await sample(choices, 1, 50)

  for (const steps of runs) {
    checkSteps(steps, choices)
    expect(possibleSteps(steps, choices.helpers)).toEqual(steps)
    const texts = steps.flatMap(({ text }) => text ?? [])
    expect(new Set(texts).size).toBe(texts.length)
  }
  expect(actions(runs).join()).toBe('ask,freeze,hold,kill,release,reply,restart,send,stop,thaw')
})

test('only the chosen faults come, with their cures', async () => {
  const some = { ...choices, operations: ['send'], canReply: false }

  expect(actions(await sample({ ...some, faults: ['kill'] }, 1, 20))).toEqual(['kill', 'restart', 'send'])
  expect(actions(await sample({ ...some, faults: [] }, 1, 20))).toEqual(['send'])
})
