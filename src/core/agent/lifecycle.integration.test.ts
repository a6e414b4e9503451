import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { afterEach, vi } from 'vitest'
import { isAlive } from '../../../test/support/alive.ts'
import { host, toy } from '../../../test/support/toy/toy.ts'
import { attachTui } from '../../features/terminal/index.ts'
import { Redactor } from '../../sandbox/redact.ts'
import { expect, test } from '../../vitest/index.ts'
import { queueForBoot } from '../boot-queue.ts'
import { TroupeState } from '../state.ts'
import { Launch } from './launch.ts'
import { Lifecycle } from './lifecycle.ts'

afterEach(() => vi.unstubAllEnvs())

/** A host whose every preboot is announced, with its pid, through `next()`. */
function prebooting() {
  let booted = Promise.withResolvers()
  const preboot = async (context) => {
    let pid = 0
    const spawn = async (...args) => {
      const child = await context.spawn(...args)
      pid = child.pid
      return child
    }
    const connection = await host.launch({ ...context, spawn })
    booted.resolve({ pid, ended: new Promise((resolve) => context.signal.addEventListener('abort', resolve)) })
    return async () => connection
  }
  const next = () =>
    booted.promise.finally(() => {
      booted = Promise.withResolvers()
    })
  return { host: toy({ preboot }), next }
}

test('a prebooted process shows nowhere until the restart, and one that is not needed ends with the troupe', async ({
  troupe,
}) => {
  const { host, next } = prebooting()
  const { a } = await troupe.spawn({ a: { host, prebootRestarts: 2 } })
  const second = await next()
  expect([a.events.map(({ type }) => type), await troupe.strays()]).toEqual([['process.start'], []])

  await a.restart()

  expect(a.pid).toBe(second.pid)
  await expect(a).toHaveEventsInOrder([{ type: 'process.exit' }, { type: 'process.start', phase: 2, pid: second.pid }])
  const third = await next()
  await troupe.close()
  expect(isAlive(third.pid)).toBe(false)
})

test('a prebooted process that has died is replaced by an ordinary boot', async ({ troupe }) => {
  const { host, next } = prebooting()
  const { a } = await troupe.spawn({ a: { host, prebootRestarts: 1 } })
  const spare = await next()
  process.kill(spare.pid, 'SIGKILL')
  await spare.ended
  expect((await a.callTool('echo', { text: 'unharmed' })).text).toBe('unharmed')

  await a.restart()

  expect(isAlive(a.pid)).toBe(true)
  await expect(a).toHaveEventCount({ type: 'process.exit' }, 1)
})

test('an agent that is stopped as it gets its turn to boot preboots nothing', async () => {
  const state = new TroupeState({ home: '/home' }, new Redactor({}), { timeout: 1000, bootTimeout: 1000 })
  const lifecycle = new Lifecycle(state, { name: 'a' }, { host: toy({ preboot: vi.fn() }), prebootRestarts: 1 })

  const booting = lifecycle.boot(new Error())
  await lifecycle.end('stop')

  await expect(booting).rejects.toThrow('stopped before it started')
  expect(lifecycle.spare).toBeUndefined()
})

/** An adapter that is in the middle of writing its files when its launch is given up. */
function writingLate() {
  const [begun, written] = [Promise.withResolvers(), Promise.withResolvers()]
  async function prepare({ signal, dir, spawn }) {
    begun.resolve()
    await new Promise((resolve) => signal.addEventListener('abort', resolve))
    // A slow disk.
    await new Promise((resolve) => setTimeout(resolve, 300))
    written.resolve(await mkdir(dir, { recursive: true }))
    await spawn(process.execPath, ['--version'])
  }
  return { prepare, begun: begun.promise, written: written.promise }
}

test("a launch that a sibling's failure cuts short does not bring the home back", async ({ troupe }) => {
  const { prepare, begun, written } = writingLate()
  const bad = toy({ launch: () => begun.then(() => Promise.reject(new Error('broken'))) })
  await expect(troupe.spawn({ good: { host: toy({ launch: prepare }) }, bad: { host: bad } })).rejects.toThrow('broken')

  await Promise.all([troupe.close(), written])

  expect(existsSync(troupe.home)).toBe(false)
})

test('a preboot that close() cuts short does not bring the home back', async ({ troupe }) => {
  const { prepare, begun, written } = writingLate()
  await troupe.spawn({ a: { host: toy({ preboot: prepare }), prebootRestarts: 1 } })
  await begun

  await Promise.all([troupe.close(), written])

  expect(existsSync(troupe.home)).toBe(false)
})

test('a spare that a restart is dropping does not bring the home back', async ({ troupe }) => {
  const { prepare, begun, written } = writingLate()
  const dropped = Promise.withResolvers()
  const preboot = (context) => context.defer(dropped.resolve) ?? prepare(context)
  const { a } = await troupe.spawn({ a: { host: toy({ preboot }), prebootRestarts: 1 } })
  await begun
  const restarting = a.restart().catch(() => {})
  await dropped.promise

  await Promise.allSettled([troupe.finish('timedOut'), written, restarting])

  expect(existsSync(troupe.home)).toBe(false)
})

test.for([
  ['an api call', (agent) => agent.api.work()],
  ['the preparing of a TUI', (agent) => attachTui(agent)],
])('%s that a timeout cuts short does not bring the home back', async ([, call], { troupe }) => {
  const { prepare, begun, written } = writingLate()
  async function launch(context) {
    const work = () => prepare(context)
    return { ...(await host.launch(context)), api: { work }, tui: work }
  }
  const { a } = await troupe.spawn({ a: { host: toy({ launch }) } })
  const calling = call(a).catch(() => {})
  await begun

  await Promise.allSettled([troupe.finish('timedOut'), written, calling])

  expect(existsSync(troupe.home)).toBe(false)
})

test('a spare that is ended as it gets its turn never reaches its adapter', async () => {
  const preboot = vi.fn()
  const spare = new Launch({ options: { host: toy({ preboot }) }, context: {} })
  await spare.kill()

  await expect(spare.preboot()).rejects.toThrow('killed before it started')
  expect(preboot).not.toHaveBeenCalled()
})

test.extend({ troupeOptions: { bootTimeout: 50 } })('an adapter that hangs is given up', async ({ troupe }) => {
  const stuck = toy({ launch: () => new Promise(() => {}) })
  await expect(troupe.spawn({ a: { host: stuck } })).rejects.toThrow('timed out after 50 ms')

  await troupe.close()

  expect(existsSync(troupe.home)).toBe(false)
})

test('no more boots run at once than the limit', async ({ troupe }) => {
  vi.stubEnv('TROUPE_MAX_BOOTS', '1')
  const notes = []
  const noting = toy({
    launch(context) {
      notes.push('start')
      return host.launch(context).finally(() => notes.push('ready'))
    },
  })

  await troupe.spawn({ a: { host: noting }, b: { host: noting }, c: { host: noting } })

  expect(notes).toEqual(['start', 'ready', 'start', 'ready', 'start', 'ready'])
})

test.extend({ troupeOptions: { bootTimeout: 50 } })(
  "time in the queue does not count against a boot's deadline",
  async ({ troupe }) => {
    vi.stubEnv('TROUPE_MAX_BOOTS', '1')
    const release = await queueForBoot(new AbortController().signal)
    const launch = vi.fn(() => Promise.reject(new Error('it had its turn')))
    const spawning = troupe.spawn({ a: { host: toy({ launch }) } })

    await expect(troupe.waitFor({ type: 'process.start' }, { timeout: 200 })).rejects.toThrow('timed out')
    expect(launch).not.toHaveBeenCalled()
    release()

    await expect(spawning).rejects.toThrow('it had its turn')
  },
)

test('a limit that is no number is named', async ({ troupe }) => {
  vi.stubEnv('TROUPE_MAX_BOOTS', 'many')
  await expect(troupe.spawn({ a: { host } })).rejects.toThrow(
    "TROUPE_MAX_BOOTS must be a whole number from 1 to 999, got 'many'",
  )
})
