import { afterEach, beforeEach, vi } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { failureOf } from '../../../test/support/toy/toy.ts'
import { expect, test } from '../../vitest/index.ts'
import { postSystem } from './testing/post.ts'

beforeEach(() => void vi.stubEnv('TROUPE_TRACE', 'off').stubEnv('TROUPE_SEED', ''))
afterEach(() => void vi.unstubAllEnvs())

const send = { do: 'send', on: 'a', peer: 'b', text: 'hi' }

test("a user's fault is generated, shrunk to, and shown in the proof", async ({ explore }) => {
  const wiped = new Set()
  const wipe = { name: 'wipe', on: ['b'], afterKill: true, inject: ({ agent }) => wiped.add(agent.pid) }
  const flush = (mail) => (wiped.size > 0 ? [] : mail)
  const system = postSystem({ flush }, { faults: [wipe], timeout: 200, setup: () => wiped.clear() })

  const { finding, message } = await failureOf(
    explore(system, { seed: 1, runs: 5, steps: 12, replays: 1, onProgress() {} }),
  )

  expect(finding.steps).toMatchObject([{ do: 'wipe', on: 'b' }, { do: 'send' }])
  expect(message).toMatch(/b +fault +restart/)
})

test('a lasting fault is undone by its step or by the end of the run, and `afterKill` comes first', async ({
  replay,
}) => {
  const calls = []
  const note =
    (what) =>
    ({ on, agent, home }) =>
      calls.push([what, on, isAlive(agent.pid), agent.cwd.startsWith(home)])
  const jam = { name: 'jam', inject: note('inject'), undo: note('undo') }
  const wipe = { name: 'wipe', afterKill: true, inject: note('wipe') }
  const on = (action, on) => ({ do: action, on })

  await replay(postSystem({}, { faults: [jam, wipe] }), [
    on('jam', 'a'),
    on('undo-jam', 'a'),
    on('jam', 'a'),
    on('wipe', 'b'),
    send,
  ])

  expect(calls.map(String)).toEqual([
    'inject,a,true,true',
    'undo,a,true,true',
    'inject,a,true,true',
    'wipe,b,false,true',
    'undo,a,true,true',
  ])
})

test('a fault or a precondition that cannot work is named', async ({ replay }) => {
  const bad = (overrides, steps = [send]) => expect(replay(postSystem({}, overrides), steps)).rejects
  const inject = () => Promise.reject(new Error('no such file'))

  await bad({ faults: [{ name: 'jam' }] }).toThrow('needs a `name` and an `inject` function')
  await bad({ faults: [{ name: 'thaw', inject }] }).toThrow("the name 'thaw' is taken")
  await bad({ faults: [{ name: 'send', inject }] }).toThrow("'send' is a fault")
  await bad({ faults: [{ name: 'jam', on: ['z'], inject }] }).toThrow("'on' must be an array of a, b")
  await bad({ faults: [{ name: 'jam', on: ['a'], inject }] }, [{ do: 'jam', on: 'b' }]).toThrow("'jam' cannot hit b")
  await bad({ faults: [{ name: 'jam', inject }] }, [{ do: 'jam', on: 'b' }]).toThrow("'jam' threw on b: Error: no such")
  await bad({ preconditions: { sned: () => true } }).toThrow("a precondition for 'sned'")
  await bad({ preconditions: { send: async () => true } }).toThrow('has to return true or false')
  await bad({ preconditions: { send: () => false } }).toThrow("the precondition of 'send' does not hold")
})
