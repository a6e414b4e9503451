import { test as base, expect } from 'agent-troupe/vitest'
import { crewSystem } from './crew-system.ts'
import { isSelected } from './hosts/selection.ts'

const test = base.runIf(isSelected('pi'))
const send = (text) => ({ do: 'send', on: 'lead', peer: 'ann', text })
const fault = (kind) => ({ do: kind, on: 'ann' })
const STEPS = [fault('freeze'), send('one'), send('two'), fault('kill')]

// `pnpm bench:bugs --plugin crew` has the explorer find each planted bug by itself.
test('a worker that is killed is started again, and gets its tasks', { timeout: 120_000 }, async ({ replay }) => {
  await expect(replay(crewSystem(), STEPS)).resolves.toBeUndefined()
  await expect(replay(crewSystem('retry-last'), STEPS)).rejects.toThrow(/'order'.*"two" to ann arrived before "one"/)
})

test('a fault that ends a worker needs startWorker', async ({ replay }) => {
  await expect(replay({ ...crewSystem(), startWorker: undefined }, STEPS)).rejects.toThrow(
    "'kill' cannot hit ann: ann is a worker, and the system has no `startWorker`",
  )
})
