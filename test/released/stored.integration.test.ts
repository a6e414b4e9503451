// The files in stored/ are as releases read or wrote them, and a folder names the commit.
// Never edit one: add a file for a new format.
import { copyFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import * as mock from '../../mock-llm/index.ts'
import { runEval } from '../../src/features/evals/run.ts'
import { readTrace } from '../../src/features/trace/read.ts'
import { createTroupe } from '../../src/index.ts'
import { startCli } from '../support/cli.ts'
import { scriptedProvider } from '../support/provider.ts'
import { scratchDir } from '../support/scratch.ts'
import { host } from '../support/toy/toy.ts'

const { disconnect, fault, httpError, loadScript, repeat, stall, text, toolCall, when } = mock
const stored = (name) => join(import.meta.dirname, 'stored', name)
const read = (name) => readFileSync(stored(name), 'utf8')

test.for(['script.yaml', 'script.json'])('%s gives all its steps', async (name) => {
  const steps = await loadScript(stored(name))

  expect(steps.toSpliced(1, 1)).toMatchObject([
    toolCall('start'),
    httpError(429, { message: 'Slow down', code: 'rate_limit', retryAfter: 1 }),
    disconnect({ afterChunks: 2 }),
    stall(),
    repeat(text('again'), { times: 2 }),
    fault.contextOverflow(),
    fault.malformedJson(),
    fault.empty(),
    fault.refused({ ms: 10 }),
    fault.unterminated(text('cut')),
    fault.length(text('long')),
    fault.contentType('text/html', text('page')),
    fault.slow({ firstTokenMs: 5, tokensPerSecond: 100 }, text('slow')),
    fault.mix({ seed: 7 }, [3, text('fine')], [1, httpError(500)]),
    when(/^thanks/i, repeat(text('You are welcome'), { optional: true })),
    when({ side: 'title', model: /mini/ }, text('A title')),
  ])

  // The second step has placeholders, which only a conversation fills.
  const llm = await mock.startMockLlm({ script: steps.slice(0, 2) })
  const messages = [{ role: 'user', content: 'count to 12' }]
  const tools = ['start', 'save'].map((name) => ({ type: 'function', function: { name, parameters: {} } }))
  const ask = async () => {
    const body = JSON.stringify({ model: 'mock', messages, tools })
    return (await (await fetch(`${llm.url}/v1/chat/completions`, { method: 'POST', body })).json()).choices[0].message
  }
  const first = await ask()
  messages.push(first, { role: 'tool', tool_call_id: first.tool_calls[0].id, content: 'started job j7' })
  const second = await ask().finally(llm.close)
  expect(second).toMatchObject({ content: 'Saving j7', reasoning_content: 'The job is running.' })
  expect(JSON.parse(second.tool_calls[0].function.arguments)).toEqual({ id: 'j7', upTo: 12 })
})

test.for([
  ['recording.yaml', (cwd) => ['thinking', `${cwd}/out.txt for ticket B55501y`]],
  ['133774a/recording.yaml', (cwd) => [`ticket B55501y in ${cwd}`]],
])('%s replays with the values of this run', async ([name, expected]) => {
  await using troupe = await createTroupe()
  const { agent } = await troupe.spawn({ agent: { host, script: stored(name) } })

  expect((await agent.prompt('Work on ticket B55501y please')).text).toBe('All done')
  const results = agent.events.filter(({ type }) => type === 'tool.result').map((event) => event.text)
  expect(results).toEqual(expected(agent.cwd))
})

const PARTS = ['I told bob', 'a line of output', 'session.updated', 'example.com:443']

test.for([
  ['described-trace.jsonl', 'failed', PARTS, /the build is green.*<- alice/],
  ['undescribed-trace.jsonl', 'passed', PARTS, /the build is green.*<- alice/],
  ['133774a/trace.jsonl', 'passed', ['Greet bob', '500', 'got it', 'kill'], /again.*<- alice/],
])('%s opens with all its records and its message', async ([name, status, parts, message]) => {
  const [header, ...records] = read(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const trace = await readTrace(stored(name))
  expect(trace).toMatchObject({ header, records, status })
  expect(trace.notice).toBeUndefined()

  const { stdout, stderr } = await startCli(scratchDir(), ['show', stored(name), '--all'])
  expect(stderr).toBe('')
  for (const part of [header.title, ...parts]) expect(stdout).toContain(part)
  expect(stdout).toMatch(message)
})

test('a trace still becomes a transcript, a page and a script', async () => {
  const dir = scratchDir()
  const show = (...flags) => startCli(dir, ['show', stored('described-trace.jsonl'), ...flags])
  const [transcript] = await Promise.all([
    show('--markdown'),
    show('--html', 'a.html'),
    show('--script', 'a.json', '--agent', 'bob'),
  ])

  expect(transcript.stdout).toMatch(/->>.*the build is green/)
  expect(readFileSync(join(dir, 'a.html'), 'utf8')).toContain('on the screen')
  expect(await loadScript(join(dir, 'a.json'))).toMatchObject([text('good news')])
})

test.for([
  ['ledger.jsonl', 0.322],
  ['133774a/ledger.jsonl', 0.36],
])('%s counts against the budget with all that it has spent', async ([name, spent]) => {
  const { ledger } = await scriptedProvider([text('within the budget')])
  copyFileSync(stored(name), ledger)
  async function promptWith(budget) {
    await using troupe = await createTroupe()
    const live = { model: 'acme-1', baseUrl: process.env.TROUPE_LIVE_BASE_URL, prices: { input: 0, output: 0 }, budget }
    return await (await troupe.spawn({ agent: { host, live } })).agent.prompt('hi')
  }

  expect((await promptWith(spent + 0.001)).text).toBe('within the budget')
  await expect(promptWith(spent - 0.001).catch((error) => Promise.reject(error.suppressed ?? error))).rejects.toThrow(
    `$${spent}`,
  )
})

// Nothing here reads an eval result. Users' programs do, so a new one must have what a released one has.
test('an eval result has every field of a released one', async () => {
  const { dir } = await scriptedProvider([text('[{ "type": "tool.call", "name": "deploy" }]')])
  vi.stubEnv('TROUPE_TRACE', 'on')
  vi.stubEnv('TROUPE_TRACE_DIR', dir)
  const live = { model: 'acme-1', baseUrl: process.env.TROUPE_LIVE_BASE_URL, effort: 'low' }
  const result = await runEval(
    { name: 'deploys', task: 'Deploy', contract: { steps: [{ name: 'deploy' }] } },
    { harness: { program: { name: 'toy' }, create: () => host }, live, integration: false },
    [],
  )
  const shapeOf = (value) =>
    value.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([key, field]) => [key, shapeOf(field)]))
      : expect.any(value.constructor)

  for (const name of ['eval-result.json', '133774a/eval-result.json']) {
    // A self-report has no state.
    const { state: _state, ...released } = JSON.parse(read(name))
    expect(result).toMatchObject({ ...shapeOf(released), version: released.version, verdict: 'pass' })
  }
})
