import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadScript } from '../../../../mock-llm/index.ts'
import { createCursor } from '../../../../mock-llm/script/cursor.ts'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { Redactor } from '../../../sandbox/redact.ts'
import { traceToScript } from './from-trace.ts'
import { requestsToReplay } from './requests.ts'
import { saveScript } from './save.ts'
import { toScript } from './script.ts'

const EARLIER = 'version: 1\nsteps: [{ text: earlier }]\n'

const setting = { session: 'main', known: [['/scratch/one', { from: 'home' }]], redactor: new Redactor({}) }
const result = (text) => ({ role: 'tool', name: 'jobs', callId: 'c', text })
const called = (args) => ({ status: 'replied', toolCalls: [{ id: 'c', name: 'act', args }] })
const said = (text) => ({ status: 'replied', text })
const recorded = (outcome, messages = [], fields = {}) => ({
  index: 0,
  text: '',
  messages: () => messages,
  outcome,
  ...fields,
})

/** Records the requests, and gives a function from a later run's request to its answer. */
async function replay(requests, file = join(scratchDir(), 'a.yaml')) {
  await saveScript(file, toScript(requests, setting), { keepPrevious: false })
  const cursor = createCursor()
  cursor.append(await loadScript(file))
  return (fields) => {
    const request = { text: '', messages: [], toolResults: [], ...fields }
    request.lookUp = ({ from }) => ({ home: '/scratch/two', session: 'new-main' })[from]
    const { answer } = cursor.take(request)
    return typeof answer === 'function' ? answer(request) : answer
  }
}

test.for([
  [['act'], undefined],
  [['other'], { allowUnoffered: true }],
])("a real model's call, with %j on offer, is replayed with the options %j", async ([offered, options]) => {
  const answer = await replay([recorded({ ...called({}), live: { reached: true } }, [], { tools: () => offered })])

  expect(answer({}).options).toEqual(options)
})

test.for([
  ['after a word', 'started job j-81f3a2', 'j-81f3a2', 'started job j-c0ffee', 'j-c0ffee'],
  ['alone', '9f8e7d6c', '9f8e7d6c', 'aabbccdd', 'aabbccdd'],
  ['that happened to have no letter', 'id: 12345678', '12345678', 'id: 1234abcd', '1234abcd'],
  ['in JSON', '{"at":1700000001,"id":"a1b2c3d4"}', 'a1b2c3d4', '{"at":1700000777,"id":"e5f6a7b8"}', 'e5f6a7b8'],
  ['in a list that changes order', '- aaa111 ann\n- bbb222 bob', 'bbb222', '- ccc333 bob\n- ddd444 ann', 'ccc333'],
  ['among its like', 'job aaa111\njob bbb222', 'bbb222', 'job ccc333\njob ddd444', 'ddd444'],
  [
    'in a path',
    'see /scratch/one/a1b2c3d4.log',
    '/scratch/one/a1b2c3d4.log',
    'see /scratch/two/e5f6a7b8.log',
    '/scratch/two/e5f6a7b8.log',
  ],
  ['that is a secret', 'token: tok4f9a8b7c', 'tok4f9a8b7c', 'token: tok11223344', 'tok11223344'],
  ['as a number', 'pid 4321', 4321, 'pid 98765', 98765],
])('an id %s is found again', async ([, before, id, after, expected]) => {
  const answer = await replay([recorded(called({ id }), [result(before)])])

  expect(answer({ messages: [result(after)] }).args).toEqual({ id: expected })
})

test('an id that is gone fails the replay, and one that the model made up stays', async () => {
  const shown = [{ role: 'assistant', text: 'I name it build42x' }, result('made build42x as a1b2c3d4')]
  const answer = await replay([recorded(said('build42x'), shown), recorded(said('a1b2c3d4'), shown)])

  expect(answer({}).text).toBe('build42x')
  expect(() => answer({ messages: [result('no space left')] })).toThrow('{{id}} has no value')
})

test('secrets are left out, also beside an id or a path', () => {
  const key = `sk-${'x'.repeat(10)}-a1b2c3d4-${'y'.repeat(10)}`
  const args = { password: 'hunter-two', command: `run /scratch/one --key ${key}`, id: 'e5f6a7b8' }
  const script = toScript(
    [recorded(called(args), [result('a1b2c3d4\npassword=opensesame e5f6a7b8\nz e5f6a7b9')])],
    setting,
  )

  expect(JSON.stringify(script)).not.toMatch(/hunter|xxx|yyy|opensesame|scratch|a1b2c3d4|e5f6a7b8/)
})

test('child sessions get their own replies, in any order and whoever quotes their prompts', async () => {
  const answer = await replay([
    recorded(said('for main'), [], { session: 'main', text: 'Have someone Review a' }),
    recorded(said('for a'), [], { session: 'x', text: 'Review a' }),
    recorded(said('for both'), [], { session: 'y', text: 'Review a and b' }),
    recorded(said('for the job'), [], { session: 'x', text: 'Now /scratch/one/f and job a1b2c3' }),
  ])

  expect(
    [
      answer({ session: 'new-main', text: 'Have someone Review a' }),
      answer({ session: 'q', text: 'Review a and b' }),
      answer({ session: 'p', text: 'Now /scratch/two/f and job d4e5f6' }),
      answer({ session: 'p', text: 'Review a' }),
    ].map(({ text }) => text),
  ).toEqual(['for main', 'for both', 'for the job', 'for a'])
})

test('what the host retried is dropped, and what shaped the run is kept', () => {
  const requests = [
    [1, { status: 'error', httpStatus: 429 }],
    [1, said('one')],
    [1, said('A title'), 'title'],
    [3, { status: 'aborted', text: 'Once' }],
    [5, { status: 'error', httpStatus: 400 }],
    [6, said('summary'), 'compaction'],
    [2, { status: 'closed' }],
  ]
  const events = requests.flatMap(([length, outcome, side], index) => [
    { type: 'llm.request', agent: 'a', index, side, text: '', length },
    { type: 'llm.response', agent: 'a', index, ...outcome },
  ])
  const kept = requestsToReplay(events, 'a', ({ length }) => ({
    messages: Array(length).fill({ role: 'user', text: '' }),
  }))

  expect(toScript(kept, setting).steps).toEqual([
    { text: 'one' },
    { reply: [{ text: 'Once' }, { stall: true }] },
    { fault: 'contextOverflow' },
    { repeat: { stall: true }, times: 1, optional: true },
    { when: { side: 'compaction' }, steps: [{ repeat: { text: 'summary' }, times: 1, optional: true }] },
  ])
})

test('usage, a refusal, raw arguments and an error in a stream are recorded as the steps that give them', () => {
  const live = { reached: true, usage: { input: 900, output: 5, cacheWrite: 800, cacheWriteHour: 800 } }
  const outcomes = [
    { status: 'replied', reasoning: 'hm', text: 'hi', live },
    { status: 'replied', refusal: '', usage: { input: 7 } },
    {
      status: 'replied',
      toolCalls: [
        { name: 'patch', args: '*** Begin' },
        { name: 'read', args: [1] },
      ],
    },
    { status: 'error', httpStatus: 200, text: 'Half' },
  ]
  const requests = outcomes.map((outcome) => ({ text: '', messages: () => [], outcome }))

  expect(toScript(requests, setting).steps).toEqual([
    { reply: [{ reasoning: 'hm', usage: { input: 900, output: 5, cacheWrite: 800 } }, { text: 'hi' }] },
    { refusal: '', usage: { input: 7 } },
    {
      reply: [
        { toolCall: 'patch', rawArgs: '*** Begin' },
        { toolCall: 'read', rawArgs: '[1]' },
      ],
    },
    { reply: [{ text: 'Half' }, { httpError: 500 }] },
  ])
})

test.for(['yaml', 'json'])('whatever a model writes comes back from a .%s file', async (extension) => {
  const file = join(scratchDir(), `a.${extension}`)
  const odd = [
    '{{home}}',
    '<<',
    '#a',
    ' ',
    '\n',
    '\r',
    '\t',
    '\0',
    '\uFEFF',
    '\u0085',
    ': ',
    '- ',
    '1.10',
    '&a',
    '"',
    '$&',
    '/scratch/one ',
    '🎭',
  ]
  const words = fc.string({ unit: fc.constantFrom(...odd), minLength: 1, maxLength: 5 })
  const values = fc.oneof(
    words,
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0),
  )

  await fc.assert(
    fc.asyncProperty(
      words,
      fc.dictionary(fc.constantFrom(...odd.filter((each) => !each.includes('scratch'))), values, {
        minKeys: 1,
        maxKeys: 3,
      }),
      async (text, args) => {
        const answer = await replay([recorded(said(text)), recorded(called(args))], file)
        const expected = JSON.stringify([text, args]).replaceAll('/scratch/one', '/scratch/two')
        expect(JSON.stringify([answer({}).text, answer({}).args])).toBe(expected)
      },
    ),
    { seed: 1, numRuns: 40 },
  )
})

test('a script that would not load replaces nothing', async () => {
  const dir = scratchDir()
  writeFileSync(join(dir, 'a.yaml'), EARLIER)

  await expect(saveScript(join(dir, 'a.yaml'), { version: 1, steps: [{ toolCall: '' }] })).rejects.toThrow(
    'left as it was',
  )

  expect([readdirSync(dir), readFileSync(join(dir, 'a.yaml'), 'utf8')]).toEqual([['a.yaml'], EARLIER])
})

test('a file that is replaced is kept, unless the caller knows that the new one is good', async () => {
  const dir = scratchDir()
  writeFileSync(join(dir, 'a.yaml'), EARLIER)

  await saveScript(join(dir, 'a.yaml'), { version: 1, steps: [{ text: 'new' }] })

  const kept = readdirSync(dir).filter((name) => name.endsWith('.bak'))
  expect(kept.map((name) => readFileSync(join(dir, name), 'utf8'))).toEqual([EARLIER])
})

test.for([
  ['a script that was written by hand', (text) => text.replace(/ +usage:.*/s, ''), 1],
  ['a recording with a comment', (text) => `# Checked\n${text}`, 1],
  ['a recording as it was written', (text) => text, 0],
])('a passing test keeps a backup of what a user wrote: %s', async ([, edit, backups]) => {
  const dir = scratchDir()
  const file = join(dir, 'a.yaml')
  const script = { version: 1, steps: [{ text: 'old', usage: { input: 1, output: 1 } }] }
  await saveScript(file, script)
  writeFileSync(file, edit(readFileSync(file, 'utf8')))

  await saveScript(file, script, { keepPrevious: false })

  expect(readdirSync(dir).filter((name) => name.endsWith('.bak'))).toHaveLength(backups)
})

test('a file that is not a script is not replaced', async () => {
  const dir = scratchDir()
  writeFileSync(join(dir, 'package.json'), '{"name":"mine"}')

  await expect(saveScript(join(dir, 'package.json'), { version: 1, steps: [] })).rejects.toThrow('is not a script')

  expect([readdirSync(dir), readFileSync(join(dir, 'package.json'), 'utf8')]).toEqual([
    ['package.json'],
    '{"name":"mine"}',
  ])
})

test('a trace has to say whose replies are meant', () => {
  const records = ['a', 'b'].map((agent) => ({ type: 'llm.request', agent }))

  expect(() => traceToScript({ records })).toThrow('Give --agent one of those that made model requests: a, b.')
  expect(() => traceToScript({ records: [] })).toThrow('no model request')
})
