import { expect, test } from 'agent-troupe/vitest'
import { leftovers, litterOf } from '../test/support/leftovers.ts'
import { startVitest } from '../test/support/nested-run.ts'

test('dsh, its broker and its home are gone within 5 s of a SIGKILL of the worker', async ({ onTestFinished }) => {
  const litter = await litterOf(startVitest(['run', 'broker.case']), onTestFinished)
  expect(await leftovers(litter)).toEqual(['the home', 'agent', 'broker', 'watchdog', 'owner'])

  process.kill(litter.processes.owner.pid, 'SIGKILL')

  await expect.poll(() => leftovers(litter), { timeout: 5000 }).toEqual([])
})
