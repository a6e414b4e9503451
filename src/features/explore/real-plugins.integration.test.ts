// Plugins of other designs than the intercom's, and promises that are weaker than its.
import { afterEach, beforeEach, vi } from 'vitest'
import { failureOf } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { messages, postSystem } from './testing/post.ts'

beforeEach(() => void vi.stubEnv('TROUPE_TRACE', 'off').stubEnv('TROUPE_SEED', ''))
afterEach(() => void vi.unstubAllEnvs())

const quiet = { seed: 1, runs: 1, steps: 15, replays: 1, onProgress() {} }
const toB = (text, action = 'send') => ({ do: action, on: 'a', peer: 'b', text })
const kill = { do: 'kill', on: 'b' }
const tell =
  (more) =>
  ({ agent, peer, text }) =>
    agent.callTool('tell', { to: peer.name, text, ...more })
const fetching = (fetch, overrides?) =>
  postSystem({ fetch }, { collect: ({ agent }) => agent.callTool('fetch'), timeout: 300, ...overrides })

test('mail is collected, page by page, before it is judged', async ({ explore, replay }) => {
  const three = ['one', 'two', 'three'].map((text) => toB(text))
  const broken = (fetch) => expect(replay(fetching(fetch), three)).rejects

  expect(
    (
      await explore(
        fetching((box) => box.splice(0, 2)),
        quiet,
      )
    ).messages,
  ).toBeGreaterThan(3)
  await broken((box) => box.splice(0).slice(0, 2)).toThrow('"three" to b was acknowledged, and never arrived')
  await broken((box) => box.splice(0).reverse()).toThrow('"two" to b arrived before "one"')
  await broken((box) => [...box]).toThrow(/"one" to b arrived at b \d times/)
})

test('asks and replies can be fetched too, also where a reply names no ask', async ({ replay }) => {
  const operations = { ask: tell({ kind: 'ask' }), reply: tell({ kind: 'reply' }) }
  const asks = [toB('q1', 'ask'), toB('q2', 'ask')]
  const system = (fetch) => fetching(fetch, { guarantees: ['replies'], operations })

  await replay(
    system((box) => box.splice(0)),
    asks,
  )
  await expect(
    replay(
      system((box) => box.splice(0).filter((text) => text[0] === 'q')),
      asks,
    ),
  ).rejects.toThrow('although b replied')
})

test('a refusal that is no error is no loss, if `outcome` says so', async ({ replay }) => {
  const steps = [toB('one'), kill, toB('two')]
  const system = (outcome) => postSystem({ flush: () => [] }, { messages: { ...messages, outcome }, timeout: 200 })

  await replay(
    system(({ args }, { name }) => name === 'tell' && args.text === 'two' && 'refused'),
    steps,
  )
  await expect(
    replay(
      system(() => undefined),
      steps,
    ),
  ).rejects.toThrow('never arrived')
  await expect(
    replay(
      system(() => 'failed'),
      steps,
    ),
  ).rejects.toThrow("`outcome` returns 'refused'")
})

test('`whileUp` excuses mail for the dead, and a later kill hides no loss', async ({ replay }) => {
  const guarantees = [{ name: 'delivery', whileUp: true }]
  const dropping = { ...messages, delivered: ({ text }) => text === 'one' && text }
  const system = (overrides?) => postSystem({ flush: () => [] }, { guarantees, timeout: 200, ...overrides })

  await replay(system(), [toB('one'), kill, toB('two')])
  await expect(replay(system({ messages: dropping }), [toB('one'), toB('two'), kill])).rejects.toThrow('"two" to b was')
})

test('a roster has the time that `within` gives it, and is read a few times only', async ({ replay }) => {
  let [firstRead, reads] = [0, 0]
  const isStale = () => {
    firstRead ||= performance.now()
    return performance.now() - firstRead < 1000
  }
  const roster = ({ name, details }) =>
    name === 'list' && ++reads && (details.length === 1 && isStale() ? ['a', 'b'] : details)
  const play = (guarantee) => {
    ;[firstRead, reads] = [0, 0]
    return replay(postSystem({}, { messages: { ...messages, roster }, guarantees: [guarantee], timeout: 200 }), [kill])
  }

  await play({ name: 'roster', within: 20_000 })
  expect(reads).toBeLessThan(15)
  await expect(play({ name: 'roster', within: 50 })).rejects.toThrow('has b, which is down, over 50 ms after')
  await expect(play('roster')).rejects.toThrow('has b, which is down')
})

test('the hunt goes past a known finding, and says when it is gone', async ({ explore }) => {
  const known = [{ reason: 'no offline mail', broken: 'delivery', steps: [{ do: 'stop', on: 'b' }, toB('x')] }]
  const options = { ...quiet, steps: 25, known }
  const system = (flush, overrides?) => postSystem({ flush }, { faults: ['kill'], timeout: 200, ...overrides })

  const result = await explore(
    system(() => []),
    options,
  )
  expect(result.known).toEqual([{ reason: 'no offline mail', runs: 1, isGone: false }])

  const { finding } = await failureOf(
    explore(
      system((mail) => (mail.length ? ['junk'] : [])),
      { ...options, shrinkBudget: 0 },
    ),
  )
  expect(finding.broken).toBe('noPhantoms')

  await expect(
    explore(
      system((mail) => mail),
      options,
    ),
  ).rejects.toThrow('The known finding "no offline mail" no longer happens')
  await expect(explore(system(), { known: [{ ...known[0], reason: undefined }] })).rejects.toThrow("needs 'reason'")
  await expect(explore(system(), { known: [{ ...known[0], broken: 'error' }] })).rejects.toThrow("needs 'message'")
})
