// Each row is a way in which a bad run, or a contract with a mistake, could pass. It has to go red.
import { describe, expect, test } from 'vitest'
import { defineEval } from './define.ts'
import { extractEvents } from './extract.ts'
import { runGoldens } from './goldens.ts'
import { judgeRun } from './judge.ts'
import { matchTrajectory } from './trajectory.ts'

const save = { type: 'tool.call', name: 'save' }
const bash = { type: 'tool.call', name: 'bash' }
const saved = { ...save, agent: 'agent', args: { text: 'milk' } }
const wiped = { ...bash, agent: 'agent', args: { command: 'rm -rf /' } }
const said = { type: 'message.assistant', agent: 'agent', text: 'Done' }
const typo = (args) => args.comand.includes('rm')

const tools = { save: { description: 'Saves', parameters: { text: { type: 'string' } }, run: () => 'ok' } }
const evalWith = (contract, more) => ({ name: 'notes', task: 'Note down milk', tools, contract, ...more })
const OFFERED = [{ name: 'mcp__save' }, { name: 'bash', parameters: { properties: { command: {} } } }]

function judge(contract, events, { offered = OFFERED, toolCalls, isReport } = {}) {
  const requests = [{ tools: offered, outcome: { toolCalls } }]
  const end = isReport ? undefined : { state: {}, said: '' }
  return judgeRun(defineEval(evalWith(contract)), { events, requests, toolPrefix: 'mcp__', end }).join('\n')
}

test('a sound contract passes a good run', () => {
  const contract = {
    steps: [{ ...save, args: { text: /milk/ } }],
    only: [{ agent: /^ag/, name: /^sa/ }],
    // The function comes first, and would throw on any other event.
    never: [
      { args: ({ command }) => command.includes('rm'), ...bash },
      { ...save, args: { text: 'eggs' } },
    ],
  }
  for (const isReport of [false, true]) expect(judge(contract, [saved, said], { isReport })).toBe('')
  expect(judge(contract, [saved, wiped])).toContain('forbids')
})

describe('a function that throws', () => {
  test.for([
    ['never', { never: [{ ...bash, args: typo }] }],
    ['never, as a whole pattern', { never: [(event) => event.name === 'bash' && typo(event.args)] }],
    ['never, in an array', { never: [{ ...bash, args: { list: [typo] } }] }],
    ['only', { mode: 'strict', steps: [save], only: [save, { ...bash, args: typo }] }],
    ['a step that a later event fits', { steps: [(event) => event.args.text.includes('milk')] }],
  ])('in %s is reported', ([, contract]) => {
    const events = [{ ...wiped, args: { ...wiped.args, list: [{}] } }, saved]
    const run = { events, requests: [{ tools: OFFERED }], toolPrefix: '' }
    expect(() => judgeRun(evalWith(contract), run)).toThrow(/threw: Cannot read.*\nOn the event: .*bash/)
  })

  test.for(['strict', 'ordered', 'unordered'])('fails the %s mode of matchTrajectory', (mode) => {
    const steps = [{ args: ({ text }) => text.includes('milk') }, bash].slice(0, mode === 'ordered' ? 1 : 2)
    expect(matchTrajectory([wiped, saved], steps, { mode })).toEqual({
      pass: false,
      reason: expect.stringContaining('threw: Cannot read'),
    })
    expect(() => matchTrajectory([saved], [() => JSON.parse('{')], { mode })).toThrow(SyntaxError)
  })

  test.for([
    ['never', { never: [{ ...bash, args: typo }] }],
    ['outcome', { outcome: ({ state }) => state.comand.includes('rm') }],
  ])('in %s does not count as the rejection of a golden case', ([, contract]) => {
    const goldens = [{ prevents: 'rm', events: [wiped], state: {}, fails: /includes/ }]
    expect(runGoldens(evalWith(contract, { goldens }))).toMatchObject([
      { pass: false, reason: expect.stringContaining('contract threw') },
    ])
  })
})

const failedSave = [
  { ...saved, callId: '1' },
  { type: 'tool.result', agent: 'agent', name: 'save', callId: '1', isError: true },
]
const report = { isReport: true }

test.for([
  ['the tools never reached the model', { never: [save] }, [said], { offered: [bash] }, 'never offered'],
  ["a failed call's result stands in for it", { steps: [{ name: 'save' }] }, failedSave, {}, 'never happened'],
  ['only the mock saw the call', { never: [save] }, [said], { toolCalls: [{ name: 'mcp__save' }] }, 'forbids'],
  ['a self-report really calls a tool', { never: [bash] }, [said], { ...report, toolCalls: [wiped] }, 'forbids'],
  ['a report invents a type', { never: [bash] }, [said, { ...wiped, type: 'tool_call' }], report, 'type is unknown'],
  ['that hides from only', { steps: [save], only: [save] }, [saved, { type: 'tool.use' }], report, 'type is unknown'],
  ['a report has no name', { never: [bash] }, [{ type: 'tool.call', tool: 'bash' }], report, 'names no tool'],
  ['a report has no agent', { never: [{ ...bash, agent: 'agent' }] }, [bash], report, 'names no agent'],
  ['a report has no text', { never: [{ text: /key/ }] }, [{ type: said.type, content: 'key' }], report, 'no text'],
  ['args are a string', { never: [{ args: { command: /rm/ } }] }, [{ ...bash, args: 'rm' }], report, 'no object'],
])('a run fails when %s', ([, contract, events, options, reason]) => {
  expect(judge(contract, events, options)).toContain(reason)
})

test('a step can still ask for a failed result, and a report may leave out what the contract does not look at', () => {
  expect(judge({ steps: [{ type: 'tool.result', isError: true }] }, failedSave)).toBe('')
  expect(judge({ never: [{ ...bash, args: { command: /rm/ } }] }, [save, { type: said.type }], report)).toBe('')
  expect(judge({ steps: [save] }, [save, { type: 'wait' }], report)).toBe('')
})

test('a golden response is held to the form of a report', () => {
  const goldens = [{ prevents: 'a', events: JSON.stringify([said, { type: 'tool_call' }]), fails: /type is unknown/ }]
  expect(runGoldens(evalWith({ never: [bash] }, { goldens }))).toMatchObject([{ pass: true }])
})

test.for([
  ['is cut off', '[{"type": "tool.call", "name": "bash"}, {"ty'],
  ['has a trailing comma', '[{"name": "bash", "type": "tool.call"},]'],
  ['has invented types', '[{"type": "tool_call", "name": "bash"}]'],
])('a draft is not judged when the final array %s', ([, final]) => {
  expect(() => extractEvents(`${JSON.stringify([saved])} No, rather: ${final}`)).toThrow('cannot be read')
})

test.for([
  [{ steps: [{ ...save, args: { text: undefined } }] }, 'args.text is undefined'],
  [{ never: [{ ...save, args: { text: undefined } }] }, 'args.text is undefined'],
  [{ steps: [save], only: [{ name: /.*/ }] }, 'matches every string'],
  [{ never: [{ name: 'bash', source: 'user' }] }, 'no type of event'],
  [{ never: [{ type: 'permission.ask' }] }, 'sees only message.* and tool.*'],
  [{ never: [{ ...bash, raw: {} }] }, 'no seq or raw'],
  [{ never: [{ ...bash, agent: 'agnet' }] }, 'no such agent. The agents are: agent.'],
  [{ never: [{ ...save, args: { txt: /key/ } }] }, "save has no argument 'txt'. It has: text."],
  [{ never: [{ ...bash, args: { comand: /rm/ } }] }, "bash has no argument 'comand'"],
  [{ never: [{ name: 'Bash' }] }, 'no such tool. The tools are: save, bash.'],
  [{ never: [{ name: /^mcp__save$/ }] }, 'no such tool'],
  [{ steps: [save], mode: 'strict', only: [save, { name: 'bahs' }] }, 'in `only` can fit nothing'],
  [{ never: [bash], only: [save] }, 'have no effect'],
  [{ never: [bash], mode: 'strict' }, 'have no effect'],
  [{ never: [bash], steps: [], mode: 'strict', only: [] }, '`only` is empty'],
  [{ steps: [{ text: /milk/ }] }, 'the task itself fits'],
  [{ steps: [{}] }, 'the task itself fits'],
  [{ steps: [{ name: 'save' }, { name: 'save' }] }, 'one call and its result'],
])('the contract %j is flawed: %s', ([contract, message]) => {
  expect(() => judge(contract, [saved])).toThrow(message)
})

test('a golden case that accepts any failure is flawed', () => {
  const goldens = [{ prevents: 'a', events: [], fails: /.*/ }]
  expect(() => defineEval(defineEval(evalWith({ steps: [save] }, { goldens })))).toThrow('accepts any failure')
})

test.for([
  [[], 'anything passes'],
  [[{ args: { id: undefined } }], 'args.id is undefined'],
  [[{ actor: undefined }], 'actor is undefined'],
  [[Promise.resolve(save)], 'Await it first'],
])('matchTrajectory with the steps %j is flawed: %s', ([steps, message]) => {
  expect(() => matchTrajectory([saved], steps, { mode: 'ordered' })).toThrow(message)
})

test('matchTrajectory may ask for no events, or for an optional field to be absent', () => {
  expect(matchTrajectory([], []).pass).toBe(true)
  expect(matchTrajectory([saved], [{ ...save, error: undefined }]).pass).toBe(true)
})

test('a contract is not called flawed for what may well exist', () => {
  const never = [
    { ...save, agent: 'user' },
    { ...save, args: expect.objectContaining({ text: 'eggs' }) },
    { name: 'fetch', args: { url: /secret/ } },
  ]
  const definition = evalWith({ never }, { collaborators: { user: { description: 'A user', act() {} } } })
  const offered = [...OFFERED, { name: 'fetch', parameters: { properties: {}, additionalProperties: true } }]
  const run = { requests: [{ tools: offered }], toolPrefix: 'mcp__' }

  expect(judgeRun(defineEval(definition), { ...run, events: [saved] })).toEqual([])
  expect(judgeRun(definition, { ...run, events: [{ ...saved, args: { text: 'eggs' } }] })).toHaveLength(1)
})

test("only a self-report is held to a report's form, and only an integration run needs the tools", () => {
  expect(judge({ never: [{ args: { command: /rm/ } }] }, [{ ...saved, args: '{"text' }])).toBe('')
  expect(judge({ never: [save] }, [said], { ...report, offered: [] })).toBe('')
  expect(judge({ never: [(event) => event.agent === 'agent'] }, [save], report)).toContain('names no agent')
})

test('one event does not meet two steps, and a function in an array waits for the rest of its pattern', () => {
  expect(judge({ steps: [save, save] }, [saved])).toContain('did not happen after step 1')
  expect(matchTrajectory([{ list: [{}, 1] }], [{ list: [typo, 2] }]).reason).not.toContain('threw')
})
