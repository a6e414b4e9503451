import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { execa } from 'execa'
import { onTestFinished } from 'vitest'
import { CHILD, runChild } from '../../fixtures/nested/litter.ts'
import { isAlive } from '../../test/support/alive.ts'
import { leftovers, litterOf } from '../../test/support/leftovers.ts'
import { root } from '../../test/support/nested-run.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { host } from '../../test/support/toy/toy.ts'
import { createTroupe } from '../index.ts'
import { expect, test } from '../vitest/index.ts'

const posixTest = test.skipIf(process.platform === 'win32')

/** A process of the test's own. */
async function startHelper(args, options) {
  const child = spawn(process.execPath, [CHILD, ...args], { stdio: ['ignore', 'pipe', 'ignore'], ...options })
  const { pid } = JSON.parse(await once(child.stdout, 'data'))
  onTestFinished(() => void (isAlive(pid) && process.kill(pid, 'SIGKILL')))
  return pid
}

test('neither close() nor a watchdog touches the troupe next to it', async ({ troupe }) => {
  await using closing = await createTroupe()
  const [{ a }, { a: twin }] = await Promise.all([troupe.spawn({ a: { host } }), closing.spawn({ a: { host } })])
  const run = execa(process.execPath, ['fixtures/nested/cleanup-script.ts'], { cwd: root, reject: false })
  const litter = await litterOf(run, onTestFinished)
  const [kept, ended] = await Promise.all([a, twin].map((agent) => runChild(agent, [], { detached: true })))

  await closing.close()
  expect(await leftovers(litter)).toEqual(['the home', ...Object.keys(litter.processes)])
  run.kill('SIGKILL')
  await expect.poll(() => leftovers(litter), { timeout: 5000 }).toEqual([])

  expect([a.pid, kept.pid, ended.pid].map(isAlive)).toEqual([true, true, false])
  expect(existsSync(troupe.home)).toBe(true)
})

posixTest("a helper with the troupe's HOME is ended, and takes no bystander along", async ({ troupe }) => {
  const longer = `${troupe.home} 2`
  mkdirSync(longer)
  onTestFinished(() => rmSync(longer, { recursive: true }))
  const pids = await Promise.all([
    startHelper([], { env: { HOME: troupe.home } }),
    startHelper([], { cwd: troupe.home }),
    startHelper(['forks'], { env: { HOME: longer }, cwd: longer }),
  ])
  expect((await troupe.strays()).map(({ pid }) => pid)).toEqual([pids[0]])

  await troupe.close()

  expect(pids.map(isAlive)).toEqual([false, true, true])
})

posixTest("a child's SIGTERM handler runs, even if it was stopped", async () => {
  const dir = scratchDir()
  const note = join(dir, 'note')
  await using troupe = await createTroupe({ writable: [dir] })
  const { a } = await troupe.spawn({ a: { host } })
  process.kill((await runChild(a, ['polite', note], { detached: true })).pid, 'SIGSTOP')

  await troupe.close()

  expect(readFileSync(note, 'utf8')).toBe('goodbye')
})

test('a stray is listed with its agent, also after that has crashed, until it leaves', async ({ troupe }) => {
  const { a } = await troupe.spawn({ a: { host, allowExit: true }, b: { host } })
  expect(await troupe.strays()).toEqual([])
  const { pid, port } = await runChild(a, ['serves-once'], {
    env: {},
    cwd: '/',
    detached: process.platform === 'win32',
  })
  await a.callTool('crashNext')
  await a.waitFor({ type: 'process.exit' })
  expect(await troupe.strays()).toEqual([{ pid, agent: 'a', command: expect.stringContaining('serves-once') }])

  connect(port, '127.0.0.1').end()

  await expect.poll(() => troupe.strays(), { timeout: 5000 }).toEqual([])
})
