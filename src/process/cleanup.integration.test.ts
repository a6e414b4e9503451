import { once } from 'node:events'
import { execa } from 'execa'
import { describe, test, vi } from 'vitest'
import { leftovers, litterOf } from '../../test/support/leftovers.ts'
import { root, startVitest } from '../../test/support/nested-run.ts'

const PROMISE = { timeout: 5000 }
const windows = process.platform === 'win32'

// Each case idles while a stubborn child uses up its grace period, so two at a time share the cores well.
vi.setConfig({ maxConcurrency: 2 })

describe.concurrent('nothing is left of a Vitest run', () => {
  test.for([
    ['passes', 0, /1 passed/],
    ['fails', 1, /on purpose/],
    ['times out', 1, /Test timed out/],
  ])('whose test %s', async ([title, code, output], { expect, onTestFinished }) => {
    const run = startVitest(['run', 'cleanup.case', '-t', title])
    const litter = await litterOf(run, onTestFinished)

    expect(await run).toMatchObject({ exitCode: code, all: expect.stringMatching(output) })
    expect(await leftovers(litter)).toEqual([])
  })

  test.for([
    ['Ctrl-C', 'forks', 'group', 'SIGINT'],
    ['SIGTERM', 'forks', 'vitest', 'SIGTERM'],
    ['SIGKILL of the worker', 'forks', 'worker', 'SIGKILL'],
    ['SIGKILL of Vitest alone', 'forks', 'vitest', 'SIGKILL'],
    ['SIGKILL of the threads pool', 'threads', 'vitest', 'SIGKILL'],
  ])('after %s', async ([, pool, target, signal], { expect, onTestFinished, skip }) => {
    skip(windows && target === 'group', 'Windows has no process groups')
    const run = startVitest(['run', 'cleanup.case', '-t', 'hangs', `--pool=${pool}`], { detached: true })
    const litter = await litterOf(run, onTestFinished)
    expect(await leftovers(litter)).toEqual(['the home', ...Object.keys(litter.processes)])
    litter.processes.vitest = { pid: run.pid }

    process.kill({ group: -run.pid, vitest: run.pid, worker: litter.processes.owner.pid }[target], signal)

    await expect.poll(() => leftovers(litter), PROMISE).toEqual([])
  })
})

test.concurrent.for([
  ['is killed', null],
  ['throws', 1],
  ['exits', 0],
  ['ends', 0],
])('nothing is left of a script that %s without close()', async ([ending, code], { expect, onTestFinished }) => {
  const run = execa(process.execPath, ['fixtures/nested/cleanup-script.ts', ending], { cwd: root, reject: false })
  const exit = once(run.nodeChildProcess, 'exit')
  const litter = await litterOf(run, onTestFinished)

  if (ending === 'is killed') run.kill('SIGKILL')

  expect((await exit)[0]).toBe(code)
  await expect.poll(() => leftovers(litter), PROMISE).toEqual([])
})
