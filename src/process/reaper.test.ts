import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { Reaper } from './reaper.ts'

const home = join('/tmp', 'troupe-abc')
const marked = [`TROUPE_HOME=${home}`]
const agent = { pid: 10, started: { earliest: 200, latest: 210 } }

function row(pid, { env = [], cwd = '/', ...fields } = {}) {
  const lazy = { command: () => `p${pid}`, environment: vi.fn(() => env), cwd: () => cwd }
  return { pid, parent: 1, group: pid, start: 300, daemon: false, ...lazy, ...fields }
}

/** A reaper over made-up processes, which sends no real signal. */
function world(rows, onSignal = () => {}) {
  const state = { rows, signals: [], facts: [] }
  const options = {
    table: async () => [...state.rows],
    signal(pid, name) {
      state.signals.push(`${name} ${pid}`)
      onSignal(state, name)
    },
  }
  const facts = [{ type: 'since', start: 100 }]
  const reaper = new Reaper(home, { ...options, facts, onFact: (fact) => state.facts.push(fact) })
  const pidsOf = async (source) => (await source.strays()).map(({ pid }) => pid)
  return Object.assign(state, {
    reaper,
    strays: () => pidsOf(reaper),
    watchdogFinds: () => pidsOf(new Reaper(home, { ...options, facts: state.facts })),
  })
}

test('a mark has to name this very home', async () => {
  const { strays } = world([
    row(2, { env: marked }),
    row(3, { env: [`HOME=${home}`] }),
    row(4, { cwd: join(home, 'work'), daemon: true }),
    row(5, { env: [`HOME=${home}d`, `TROUPE_HOME=${home} 2`, `OLD_HOME=${home}`, `NOTE=see HOME=${home}`] }),
    row(6, { cwd: `${home}d`, daemon: true }),
    row(7, { cwd: home }),
  ])

  expect(await strays()).toEqual([2, 3, 4])
})

test('a process older than the troupe is neither taken nor read', async () => {
  const old = row(2, { start: 99, env: marked })

  expect(await world([old]).strays()).toEqual([])
  expect(old.environment).not.toHaveBeenCalled()
})

test('a marked process brings in its descendants, but not its parent or the rest of its group', async () => {
  const family = [row(5, { parent: 4 }), row(4, { parent: 3, group: 2 }), row(6, { parent: 2, group: 2 })]

  expect(await world([...family, row(2), row(3, { parent: 2, group: 2, env: marked })]).strays()).toEqual([5, 4, 3])
})

test('a process stays known without its mark, but its pid does not', async () => {
  const system = world([row(2, { env: marked }), row(3, { env: marked })])
  await system.reaper.scan()

  system.rows = [row(2), row(3, { start: 400 }), row(4, { parent: 3, start: 500 })]

  expect([await system.strays(), await system.watchdogFinds()]).toEqual([[2], [2]])
})

test("a dead agent's pid vouches for its orphans until they have been seen, and no longer", async () => {
  const system = world([row(11, { group: 10 })])
  system.reaper.agentStarted(agent, 'a')
  expect(await system.watchdogFinds()).toEqual([11])

  await system.reaper.agentExited(agent)
  system.rows.push(row(12, { group: 10, start: 900 }))

  expect([await system.strays(), await system.watchdogFinds()]).toEqual([[11], [11]])
})

test("Windows: orphans count only if they started in the agent's lifetime", async () => {
  const table = [
    [11, 10, 150],
    [12, 10, 250],
    [13, 12, 260],
    [10, 4, 500],
    [14, 10, 600],
  ]
  const { reaper } = world(table.map(([pid, parent, start]) => row(pid, { parent, start })))
  reaper.agentStarted(agent, 'a')

  expect(await reaper.strays()).toEqual([
    { pid: 12, command: 'p12', agent: 'a' },
    { pid: 13, command: 'p13', agent: 'a' },
  ])
})

test('SIGTERM comes once, and SIGKILL does not follow the pid to a stranger', async () => {
  const system = world([row(2, { env: marked }), row(3, { env: marked })], (state, name) => {
    state.rows = [row(2, { start: 400 }), ...(name === 'SIGKILL' ? [] : [row(3)])]
  })

  expect(await system.reaper.reap()).toEqual([])
  expect(system.signals).toEqual(['SIGTERM 2', 'SIGCONT 2', 'SIGTERM 3', 'SIGCONT 3', 'SIGKILL 3'])
})

test('callers that share a table share the work on it', async () => {
  const table = [row(2)]
  const reaper = new Reaper(home, { table: async () => table })

  await Promise.all(Array.from({ length: 20 }, () => reaper.scan()))

  expect(table[0].environment).toHaveBeenCalledOnce()
})

test('a table that cannot be read fails the clean-up, but not a stop', async () => {
  const reaper = new Reaper(home, { table: () => Promise.reject(new Error('spawn /bin/ps ENOENT')) })

  await reaper.agentExited(agent)
  await expect(reaper.reap()).rejects.toThrow(/Could not list processes.*ENOENT/)
})
