import { spawn } from 'node:child_process'
import { setTimeout as delay } from 'node:timers/promises'
import { afterEach, beforeEach, vi } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { host as toy } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { postSystem } from './testing/post.ts'

beforeEach(() => void vi.stubEnv('TROUPE_TRACE', 'off').stubEnv('TROUPE_SEED', ''))
afterEach(() => void vi.unstubAllEnvs())

const once = { seed: 1, runs: 1, onProgress() {} }
const step = (action, text, more?) => ({ do: action, on: 'a', peer: 'b', text, ...more })
const tell =
  (more = () => ({})) =>
  ({ agent, peer, text }) =>
    agent.callTool('tell', { to: peer.name, text, ...more(text) })
const asking = (reply, ask = tell(() => ({ kind: 'ask' }))) =>
  postSystem({}, { guarantees: ['replies'], timeout: 300, operations: { ask, reply } })
const loseOne = [{ do: 'kill', on: 'b' }, step('send', 'one')]

test('an ask whose reply was refused is answered again at the end, once', async ({ replay }) => {
  const steps = [step('ask', 'q'), { do: 'reply', on: 'b', peer: 'a', text: 'r', ask: 'q' }]

  await replay(asking(tell((text) => ({ kind: 'reply', isRefused: text === 'r' }))), steps)
  await expect(replay(asking(tell(() => ({ kind: 'reply', isRefused: true }))), steps)).rejects.toThrow(
    'no reply to it was acknowledged',
  )
})

test('an arrival that is heard of before its call is no phantom', async ({ replay }) => {
  const send = ({ agent, peer, text }) => agent.callTool('whisper', { to: peer.name, text })

  await replay(postSystem({}, { guarantees: ['noPhantoms'], operations: { send } }), [
    step('send', 'hi', { rush: true }),
  ])
})

test('a plugin that is never silent does not put the verdict off for ever', async ({ replay }) => {
  const chatter = async (agent) => {
    for (;;) await agent.callTool('hear', { text: 'tick' }).then(() => delay(5))
  }
  const setup = ({ a }) => void chatter(a).catch(() => {})
  const system = postSystem({ flush: () => [] }, { guarantees: ['delivery'], timeout: 100, setup })

  await expect(replay(system, loseOne)).rejects.toThrow('never arrived')
})

const withSync = (sync, overrides) => {
  const system = postSystem({}, { timeout: 100, ...overrides })
  const { host } = system.agents.b
  const launch = async (context) => ({ ...(await host.launch(context)), sync: () => sync(context) })
  return { ...system, agents: { a: { host }, b: { host: { ...host, launch } } } }
}

test('a host that has stopped answering does not hang the run', async ({ replay }) => {
  const never = () => new Promise(() => {})
  const system = withSync(never, { guarantees: ['order'], operations: { send: never } })

  await expect(replay(system, [step('send', 'hi')])).rejects.toThrow('never returned')
})

test('a message that comes again and again gets its verdict', async ({ replay }) => {
  const again = ({ emit }) => delay(1).then(() => emit({ type: 'message.user', source: 'post', text: 'hi' }))
  const twice = async (input) => {
    // So that it is the end of the run that sees it.
    await delay(1)
    await tell()(input)
    await input.peer.callTool('hear', { text: 'hi' })
  }
  const system = withSync(again, { guarantees: ['noDuplicates'], operations: { send: twice } })

  await expect(replay(system, [step('send', 'hi', { rush: true })])).rejects.toThrow(/arrived at b \d+ times/)
})

test('an open call outlasts the time that its run takes', async ({ replay }) => {
  const ask = ({ agent }) => agent.waitFor({ type: 'message.user' })
  const system = postSystem({}, { guarantees: ['order'], timeout: 100, operations: { ask } })
  const { host } = system.agents.b
  // Longer than `timeout` for each step.
  const launch = (context) => delay(context.phase > 1 ? 500 : 0).then(() => host.launch(context))

  await replay({ ...system, agents: { a: { host }, b: { host: { ...host, launch } } } }, [
    step('ask', 'q', { rush: true }),
    { do: 'restart', on: 'b' },
  ])
})

test.skipIf(process.platform !== 'linux')('a helper that dies frozen excuses no loss', async ({ replay }) => {
  let pid = 0
  const { agents, operations, ...system } = postSystem({ flush: () => [] }, { guarantees: ['delivery'], timeout: 1000 })
  const setup = (_agents, { home }) => {
    pid = spawn('sleep', ['60'], { argv0: 'the-broker', env: { TROUPE_HOME: home }, stdio: 'ignore' }).pid
  }
  const evict = () => process.kill(pid, 'SIGKILL') && vi.waitUntil(() => !isAlive(pid), 10_000)
  const more = {
    agents: { ...agents, c: { host: toy, allowErrors: { source: 'helper' } } },
    operations: { send: operations.send, evict },
  }

  await expect(
    replay({ ...system, ...more, setup, helpers: { broker: /^the-broker/ } }, [
      { do: 'freeze', on: 'broker' },
      step('evict', 'x'),
      ...loseOne,
    ]),
  ).rejects.toThrow('never arrived')
})

test('a helper that no process ever matches is an error', async ({ explore, replay }) => {
  const system = postSystem({}, { helpers: { broker: 'borker.js' }, faults: ['kill'] })
  const error = "No process ever had 'borker.js' in its command, so broker had no fault"

  await expect(explore(system, once)).rejects.toThrow(error)
  await expect(replay(system, [{ do: 'kill', on: 'broker' }])).rejects.toThrow(error)
})

const send = tell()
const refused = tell(() => ({ isRefused: true }))
const [ask, reply] = ['ask', 'reply'].map((kind) => tell(() => ({ kind })))
const ALL = ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'replies']
const calm = (overrides, options = {}) =>
  postSystem(options, { guarantees: ALL, faults: [], timeout: 300, operations: { send, ask, reply }, ...overrides })

test.for([
  ['the plugin is absent', calm({}, { hasPlugin: false }), /No message arrived.*Failed: .*Unknown tool/s],
  ['only asks work', calm({ operations: { send: refused, ask, reply } }), /'order' needs/],
  [
    'only sends work',
    calm({ operations: { send, ask: tell(() => ({ kind: 'ask', isRefused: true })), reply } }),
    "'replies' needs",
  ],
  [
    'every message has one key',
    calm({ guarantees: ['order'], operations: { send: tell(() => ({ text: 'same' })) } }),
    "'order' needs",
  ],
  ['no operation sends', calm({ operations: { ask, reply } }), 'has no operation that sends'],
])('an exploration fails when %s', async ([, system, error], { explore }) => {
  await expect(explore(system, { ...once, steps: 40 })).rejects.toThrow(error)
})

test('a sound system passes runs that are too short to check every guarantee, and says so', async ({ explore }) => {
  const lines = []
  for (let seed = 1; seed <= 8; seed++)
    await explore(calm({}), { seed, runs: 1, steps: 1 + (seed % 4), onProgress: (line) => lines.push(line) })

  expect(lines).toContainEqual(expect.stringMatching(/^too few steps to check .*order/))
})

test('a replay in which nothing arrives is refused under strict, and warned about otherwise', async ({ replay }) => {
  const system = calm({}, { hasPlugin: false })
  const warn = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  await replay({ ...system, strict: false }, loseOne).finally(() => {
    expect(warn.mock.calls.flat()).toEqual([expect.stringContaining('No message arrived in 2 steps')])
    warn.mockRestore()
  })

  await expect(replay(system, loseOne)).rejects.toThrow('No message arrived in 2 steps')
  await replay(system, [{ do: 'kill', on: 'b' }])
})

test("'replies' does not pass when no call was recognised as an ask", async ({ explore }) => {
  await expect(explore({ ...asking(tell(), tell()), faults: [] }, { ...once, steps: 5 })).rejects.toThrow(
    "gave no call the kind 'ask'",
  )
})
