import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { afterEach, beforeEach, vi } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { failureOf } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { traceArrows } from '../trace/arrows.ts'
import { readTrace } from '../trace/read.ts'
import { explore, replay } from './index.ts'
import { search } from './search.ts'
import { messages, postSystem } from './testing/post.ts'

let dir = ''
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), 'explore-'))
  vi.stubEnv('TROUPE_TRACE_DIR', dir).stubEnv('TROUPE_TRACE', '').stubEnv('TROUPE_SEED', '')
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(dir, { recursive: true })
})

const quiet = { seed: 1, runs: 20, replays: 2, onProgress() {} }
const reversing = () => postSystem({ flush: (mail) => mail.reverse() })
const withSend = (send) => postSystem({}, { guarantees: ['order'], faults: [], timeout: 300, operations: { send } })

test('a sound system passes, says how it goes, and leaves no trace', async ({ explore }) => {
  const lines = []

  const result = await explore(postSystem(), { seed: 5, runs: 3, onProgress: (line) => lines.push(line) })

  expect(result).toMatchObject({ seed: 5, runs: 3 })
  expect(result.messages).toBeGreaterThan(30)
  expect(lines.slice(0, 3).map((line) => /^run \d, seed (\d): \d+ steps, ok/.exec(line)?.[1])).toEqual(['5', '6', '7'])
  expect(readdirSync(dir)).toEqual([])
})

test('a bug is shrunk to a test that can be pasted, with one trace, and its seed finds it first', async () => {
  const { finding, message } = await failureOf(explore(reversing(), quiet))

  expect(finding).toMatchObject({ broken: 'order', reproduced: 2, replays: 2 })
  expect(finding.steps.map((step) => step.do).join()).toMatch(/^(kill|stop),send,send$/)
  expect(readdirSync(dir)).toEqual([basename(finding.trace)])
  const { records } = await readTrace(join(finding.trace, 'trace.jsonl'))
  expect(records.find(({ type }) => type === 'failure').text).toContain("The guarantee 'order' is broken")

  const paste = (system) =>
    runInNewContext(message.slice(message.indexOf('test(')), { system, test: (_, body) => body({ replay }) })
  await expect(paste(reversing())).rejects.toThrow(/arrived before[\s\S]*troupe show/)
  await paste(postSystem())

  vi.stubEnv('TROUPE_SEED', /TROUPE_SEED=(\d+)/.exec(message)[1])
  const again = await failureOf(explore(reversing(), { ...quiet, seed: 999, runs: 1 }))
  expect(again.finding.steps).toEqual(finding.steps)
})

test('shrinking stops at `shrinkTo`, and leaves a case that fails only once', async () => {
  const lines = []
  const count = (start) => lines.filter((line) => line.startsWith(start)).length
  const isLeftAlone = () => count('shrunk') === 1 && count('the case') === 0
  const system = postSystem({ flush: (mail) => (isLeftAlone() ? mail : mail.reverse()) })

  const { finding } = await failureOf(
    explore(system, { ...quiet, shrinkTo: 20, onProgress: (line) => lines.push(line) }),
  )

  const sizes = lines.flatMap((line) => /^shrunk to (\d+)/.exec(line)?.[1] ?? []).map(Number)
  expect(lines).toContain(`the case of ${sizes[0]} steps did not fail again`)
  expect(sizes).toHaveLength(2)
  expect(finding).toMatchObject({ steps: { length: sizes[1] }, reproduced: 2 })
})

test('a precondition that throws on a shorter run does not lose the finding', async () => {
  let isFound = false
  const send = () => (isFound ? expect.unreachable('Too short') : true)
  const onProgress = (line) => (isFound ||= line.includes('broke'))

  const { message, finding } = await failureOf(
    explore({ ...reversing(), preconditions: { send } }, { ...quiet, onProgress }),
  )

  expect(finding.broken).toBe('order')
  expect(message).toMatch(/could not be played: .*Too short/)
})

test('it reports how seldom a case reproduces, and when shrinking had no time', async () => {
  let isBuggy = true
  const system = postSystem({ flush: (mail) => (isBuggy ? mail.reverse() : mail) })
  const onProgress = (line) => {
    isBuggy &&= !line.startsWith('replay 1')
  }

  const { message } = await failureOf(explore(system, { ...quiet, replays: 3, shrinkBudget: 0, onProgress }))

  expect(message).toMatch(/from (\d+) steps to \1\. Time ran out.*\nReproduces: +1 of 3 times/)
})

test('a lost message is a finding once the silence has lasted', async () => {
  const system = postSystem({ flush: (mail) => mail.slice(0, 1) }, { timeout: 300 })
  const send = (text) => ({ do: 'send', on: 'a', peer: 'b', text })

  await replay(system, [{ do: 'kill', on: 'b' }, send('one')])
  await expect(replay(system, [{ do: 'kill', on: 'b' }, send('one'), send('two')])).rejects.toThrow(
    `a's send "two" to b was acknowledged, and never arrived`,
  )
  const trace = await readTrace(join(dir, readdirSync(dir)[0], 'trace.jsonl'))
  expect(traceArrows(trace).map(({ status }) => status)).toEqual(['delivered', 'lost'])
})

test('a roster that is wrong only for a while is found', async () => {
  const everyone = { ...messages, roster: ({ name }) => name === 'list' && ['a', 'b'] }
  const system = postSystem({}, { messages: everyone, timeout: 100 })

  await expect(
    replay(system, [
      { do: 'kill', on: 'b' },
      { do: 'restart', on: 'b' },
    ]),
  ).rejects.toThrow("a's roster has b, which is down")
})

test.for([
  ['an error', (agent) => agent.callTool('tell', { isRefused: true })],
  ['something else', (agent) => agent.callTool('tell', { to: 'nobody', text: 'x' })],
])('a roster that gives %s after a fault is a finding, and is shrunk', async ([, fail]) => {
  const broken = new Set()
  const outage = { name: 'outage', inject: ({ home }) => broken.add(home) }
  const roster = ({ agent, home }) => (broken.has(home) ? fail(agent) : agent.callTool('list'))
  const operations = { ...postSystem().operations, roster }
  const system = postSystem({}, { guarantees: ['roster'], faults: ['restart', outage], operations, timeout: 200 })

  const { finding } = await failureOf(explore(system, { ...quiet, steps: 20, replays: 1 }))

  expect(finding).toMatchObject({ broken: 'roster', steps: [{ do: 'outage' }], reproduced: 1 })
  await expect(replay(system, finding.steps)).rejects.toThrow("'roster' is broken")
})

test.for([
  [() => Promise.reject(new Error('no route')), /operation send with "m\d+" threw: no route/],
  [() => new Promise(() => {}), /operation send with "m\d+" never returned/],
  [({ peer }) => peer.callTool('crash').then(() => peer.waitFor({ type: 'process.exit' })), /exited with code 1/],
])('an operation that goes wrong is a finding too: %#', async ([send, cause]) => {
  const { finding, message } = await failureOf(explore(withSend(send), { ...quiet, steps: 1, replays: 1 }))

  expect([finding.broken, finding.steps.length, message]).toEqual(['error', 1, expect.stringMatching(cause)])
})

test('what is no fault of the steps is no finding', async () => {
  const failures = await Promise.all(
    [
      postSystem({}, { setup: () => Promise.reject(new Error('no licence')) }),
      postSystem({}, { messages: { ...messages, roster: () => undefined }, timeout: 100 }),
      withSend(() => {}),
    ].map((system) => failureOf(explore(system, { ...quiet, runs: 1 }))),
  )

  expect(failures.map(({ finding, message }) => finding ?? message)).toEqual([
    'no licence',
    expect.stringContaining('`messages.roster` has recognised no result'),
    expect.stringContaining('No message arrived in 60 steps'),
  ])
})

test('the budget ends the search, and a signal ends the run', async () => {
  expect(await explore(postSystem(), { ...quiet, budget: 0.001 })).toMatchObject({ runs: 1 })

  const stop = new AbortController()
  const system = withSend(() => stop.abort(new Error('enough')))
  await expect(explore(system, { ...quiet, signal: stop.signal })).rejects.toThrow(/^enough$/)
})

test('a run that cannot start does not lose what was found before it', async () => {
  let isFound = false
  const onProgress = (line) => {
    isFound ||= line.includes('broke')
  }
  const setup = () => isFound && Promise.reject(new Error('no licence'))

  const { finding, message } = await failureOf(explore({ ...reversing(), setup }, { ...quiet, onProgress }))

  expect(finding).toMatchObject({ broken: 'order', replays: 0 })
  expect(message).toMatch(/A later run could not be played: no licence\nReproduces: +unknown/)
  expect(readdirSync(dir)).toEqual([basename(finding.trace)])
})

test('a signal during the shrinking leaves no trace behind', async () => {
  const stop = new AbortController()
  const onProgress = (line) => line.startsWith('shrunk') && stop.abort(new Error('enough'))

  await expect(explore(reversing(), { ...quiet, onProgress, signal: stop.signal })).rejects.toThrow(/^enough$/)
  expect(readdirSync(dir)).toEqual([])
})

test("the test's signal counts beside the user's, also while the troupe opens", async () => {
  const stop = new AbortController()
  const context = { test: { title: 'x', id: 'x', root: dir }, deadline: Number.POSITIVE_INFINITY, signal: stop.signal }
  const searching = search(postSystem(), { ...quiet, runs: 1, signal: new AbortController().signal }, context)
  setImmediate(() => stop.abort(new Error('timed out')))

  await expect(searching).rejects.toThrow('timed out')
})

test('an exploration does not outlive its test', async ({ explore, onTestFinished }) => {
  const started = Promise.withResolvers()
  const system = postSystem({}, { setup: ({ a }) => new Promise(() => started.resolve(a.events)) })
  explore(system, quiet).catch(() => {})

  const { pid } = (await started.promise).find(({ type }) => type === 'process.start')
  onTestFinished(() => expect(isAlive(pid)).toBe(false))
})

test('bad input is named before anything starts', { timeout: 10_000 }, async ({ explore }) => {
  const { agents, operations } = postSystem()
  const bad = (overrides, options?) => expect(explore(postSystem({}, overrides), { runs: 1, ...options })).rejects
  const badSteps = (...steps) => expect(replay(postSystem(), steps)).rejects

  await bad({ agents: { a: agents.a } }).toThrow('two agents or more')
  await bad({ helpers: { a: 'broker' } }).toThrow("'a' is an agent, so no helper")
  await bad({ faults: ['partition'] }).toThrow("'faults' must be an array of kill, stop")
  await bad({ operations: { ...operations, kill() {} } }).toThrow("'kill' is a fault")
  await bad({ operations: { ...operations, split() {} } }).toThrow("'split' is a fault")
  await bad({ operations: { send() {} } }).toThrow('needs the operation `roster`')
  await bad({ guarantees: ['replies'] }).toThrow('needs the operations `ask` and `reply`')
  await bad({}, { seed: -1 }).toThrow("'seed' must be a whole number")
  await bad({}, { budget: 20_000 }).toThrow('The budget of 20 s is more than the test has')
  await badSteps({ do: 'kill', on: 'z' }).toThrow("Step 1: 'on' must be one of 'a', 'b'")
  await badSteps({ do: 'send', on: 'a', text: 'x' }).toThrow("Step 1 needs 'peer'")
  await badSteps({ do: 'kill', on: 'a' }, { do: 'freeze', on: 'a' }).toThrow('Step 2 cannot follow')
  vi.stubEnv('TROUPE_SEED', 'abc')
  await bad({}).toThrow("TROUPE_SEED must be a whole number from 0 to 2147483647, got 'abc'")
})
