import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { inspect } from 'node:util'
import { afterEach, beforeEach, vi } from 'vitest'
import { scratchDir } from '../../../test/support/scratch.ts'
import { failureOf } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { runSteps } from './run.ts'
import { search } from './search.ts'
import { messages, postSystem } from './testing/post.ts'
import { Trials } from './trials.ts'
import { checkSystem } from './validate.ts'

beforeEach(() => void vi.stubEnv('TROUPE_TRACE', 'off').stubEnv('TROUPE_SEED', ''))
afterEach(() => void vi.unstubAllEnvs())

const quiet = { seed: 1, runs: 5, steps: 6, replays: 2, onProgress() {} }
const losing = (overrides) => postSystem({ flush: () => [] }, { faults: ['kill'], timeout: 300, ...overrides })
const tell =
  (kind) =>
  ({ agent, peer, text }) =>
    agent.callTool('tell', { to: peer.name, text, kind })

test('another guarantee that breaks meanwhile stops neither shrinking nor replays, and is named', async ({
  explore,
}) => {
  const lines = []
  const isFound = () => lines.some((line) => line.includes("broke 'delivery'"))
  const roster = ({ name, details }) => name === 'list' && (isFound() ? ['a', 'b'] : details)
  const onProgress = (line) => lines.push(line)

  const { finding, message } = await failureOf(
    explore(losing({ messages: { ...messages, roster } }), { ...quiet, onProgress }),
  )

  expect(finding).toMatchObject({
    steps: [{ do: 'kill' }, { do: 'send' }],
    reproduced: 2,
    alsoBroke: [{ broken: 'roster' }],
  })
  expect(message).toMatch(/Also broke: +'roster', in a later run: .*which is down/)
  expect(lines.at(-1)).toBe("replay 2 of 2: failed again, and also broke 'roster'")
})

test('a plugin that is slower than the short wait is still shrunk to what fails', async ({ explore }) => {
  // The mail for an agent that comes back is late, and a second one is lost.
  const { agents, ...system } = losing({ guarantees: ['delivery'], timeout: 1000 })
  const { host } = postSystem({ flush: (mail) => mail.slice(0, 1) }).agents.a
  const launch = (context) => {
    const emit = (event) => (context.phase > 1 ? void delay(250).then(() => context.emit(event)) : context.emit(event))
    return host.launch({ ...context, emit })
  }
  const slow = { ...system, agents: { a: { host: { ...host, launch } }, b: { host: { ...host, launch } } } }

  const { finding } = await failureOf(explore(slow, { ...quiet, replays: 1 }))

  expect(finding).toMatchObject({ steps: [{ do: 'kill' }, { do: 'send' }, { do: 'send' }], reproduced: 1 })
})

test('an ask that is under way when the run ends is not reported', async ({ replay }) => {
  const reply = ({ agent }) => agent.callTool('hear', { text: 'junk' })
  const system = postSystem({}, { guarantees: ['replies', 'noPhantoms'], operations: { ask: tell('ask'), reply } })

  const { message } = await failureOf(replay(system, [{ do: 'ask', on: 'a', peer: 'b', text: 'q' }]))

  expect(message).toContain('"junk" arrived at b')
  expect(message).not.toContain('replies')
})

test('a case that time leaves unconfirmed, and that no replay repeats, is not reported', async () => {
  const plan = checkSystem(postSystem({ flush: (mail) => (isFixed ? mail : mail.reverse()) }))
  let isFixed = false
  const steps = ['x', 'y', 'm1', 'm2'].map((text) => ({ do: 'send', on: 'a', peer: 'b', text }))
  steps.splice(2, 0, { do: 'kill', on: 'b' })
  const context = { test: { title: 'hunt', id: '1' }, deadline: Number.POSITIVE_INFINITY }
  const { failure } = await runSteps(plan, steps, context)
  const options = { shrinkBudget: 60_000, shrinkTo: 0, replays: 1, known: [], firstRunMs: 0 }
  options.onProgress = (line) => {
    isFixed = line.startsWith('shrunk')
    options.shrinkBudget = 0
  }

  const conclusion = await new Trials(plan, failure, context, options).conclude()

  expect(conclusion).toMatchObject({ failure: { played: steps }, reproduced: 1 })
  expect(conclusion.note).toContain('Time ran out')
})

test('the error prints no dump, and its trace replaces that of the last time', async () => {
  const dir = scratchDir()
  vi.stubEnv('TROUPE_TRACE_DIR', dir).stubEnv('TROUPE_TRACE', '')
  const context = { test: { title: 'hunt', id: '1', root: dir }, deadline: Number.POSITIVE_INFINITY }
  const options = { ...quiet, replays: 1, shrinkBudget: 0 }

  const errors = [
    await failureOf(search(losing(), options, context)),
    await failureOf(search(losing(), options, context)),
  ]

  expect(errors.map(({ finding }) => basename(finding.trace))).toEqual([
    readdirSync(dir).join(),
    readdirSync(dir).join(),
  ])
  expect(inspect(errors[0]) + JSON.stringify(errors[0])).not.toContain('foundAfterMs')
  await search(postSystem(), { ...options, runs: 1 }, context)
  expect(readdirSync(dir)).toEqual([])
})
