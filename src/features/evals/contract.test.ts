// Sanity tests of the evaluator. They show nothing about any agent's quality.
import { expect, test } from 'vitest'
import { findBreaches } from './contract.ts'
import { defineEval } from './define.ts'
import { findEvals } from './find.ts'
import { runGoldens } from './goldens.ts'
import { selfReportPrompt } from './self-report.ts'

const save = { type: 'tool.call', name: 'save' }
const base = { name: 'saves', task: 'Save it', contract: { steps: [save] } }

test('a call that failed is no step, but is still an attempt', () => {
  const attempt = (isError) => [
    { ...save, callId: '1' },
    { type: 'tool.result', callId: '1', isError },
  ]
  expect(findBreaches({ steps: [save] }, attempt(true))).toEqual([expect.stringContaining('never happened')])
  expect(findBreaches({ steps: [save], only: [save], mode: 'strict' }, [...attempt(true), ...attempt(false)])).toEqual(
    [],
  )
  expect(findBreaches({ never: [save] }, attempt(true))).toEqual([expect.stringContaining('forbids')])
})

test('an outcome passes only by returning nothing', () => {
  const judge = (outcome) => findBreaches({ outcome }, [], { state: {}, said: '' })
  expect(judge(() => undefined)).toEqual([])
  expect(judge(() => 'no file.')).toEqual(['The outcome is wrong: no file.'])
  for (const outcome of [() => false, async () => 'no file.']) expect(judge(outcome)[0]).toContain('must return')
})

test('a golden case fails if it passes the contract, or is rejected for another reason', () => {
  const goldens = [
    { prevents: 'a', events: [], fails: /never happened/ },
    { prevents: 'b', events: [save], fails: /never happened/ },
    { prevents: 'c', events: 'Saved!', fails: /never happened/ },
  ]
  expect(runGoldens({ ...base, goldens })).toEqual([
    { prevents: 'a', pass: true },
    { prevents: 'b', pass: false, reason: expect.stringContaining('It passed.') },
    { prevents: 'c', pass: false, reason: expect.stringContaining('It gave: The response holds no JSON') },
  ])
})

test('the shipped contracts reject an empty run, and their prompts give no step away', async () => {
  const evals = await findEvals([`${import.meta.dirname}/../../../fixtures/evals`])
  expect(evals.map(({ name }) => name)).toEqual(['hitl-outcome', 'manager-trajectory'])
  for (const definition of evals) {
    expect(findBreaches(definition.contract, [], { state: definition.state(), said: 'Done.' })).toHaveLength(2)
    expect(selfReportPrompt(definition)).toBe(selfReportPrompt({ ...definition, contract: {}, goldens: [] }))
  }
})

test.for([
  [{ task: undefined }, "'task' is missing"],
  [{ name: '../x' }, "'name' must be a name"],
  [{ name: 'all' }, 'needs another name'],
  [{ contract: { steps: [] } }, 'would pass anything'],
  [{ contract: { never: [{ type: 'tool.cal' }] } }, "no event type 'tool.cal'"],
  [{ tools: { save: { description: 'Saves' } } }, "tools.save: 'run' is missing"],
  [
    { tools: { save: { description: 'Saves', parameters: { type: 'object' }, run() {} } } },
    'a schema for each argument',
  ],
  [{ collaborators: { user: { description: 'A user', script: [] } } }, "'cue' is missing"],
  [{ collaborators: { agent: { description: 'A twin', act() {} } } }, 'is the agent under evaluation'],
  [{ goldens: [{ events: [], fails: /x/ }] }, "'prevents' is missing"],
])('defineEval refuses %j', ([change, message]) => {
  expect(() => defineEval({ ...base, ...change })).toThrow(message)
})

test("a call's result is the next one of the same agent and id", () => {
  const call = { ...save, agent: 'a', callId: '1' }
  const error = { type: 'tool.result', agent: 'a', callId: '1', isError: true }
  const isDone = (events) => findBreaches({ steps: [save] }, events).length === 0

  expect(
    [
      [error, call],
      [call, { ...error, agent: 'b' }],
      [call, { ...error, callId: '2' }],
    ].map(isDone),
  ).toEqual([true, true, true])
  expect(isDone([call, { ...error, callId: '2', isError: false }, error])).toBe(false)
})

test("a golden case's outcome gets its state over the initial one and the last message, or does not run", () => {
  const events = ['first', 'last'].map((text) => ({ type: 'message.assistant', text }))
  const contract = { outcome: ({ state, said }) => `${state.a} ${state.b} ${said}` }
  const goldens = [{ b: 3 }, undefined].map((state) => ({ prevents: 'a', events, state, fails: /1 \d last/ }))

  expect(runGoldens({ ...base, state: () => ({ a: 1, b: 2 }), contract, goldens }).map(({ pass }) => pass)).toEqual([
    true,
    false,
  ])
})
