// Writes the milliseconds of each round on BENCH_HOST to BENCH_RESULTS: of the plain host's turn, and of the test.
import { writeFileSync } from 'node:fs'
import { test as base } from 'agent-troupe/vitest'
import { rotated } from '../statistics.mjs'
import { oneTest, troupeOptions } from './one-test.mjs'
import { plainTurn } from './plain.mjs'

const test = base.extend({ troupeOptions })
const contenders = { plain: () => plainTurn(), ours: ({ troupe }) => oneTest(troupe, 1) }

// This fills the shared caches and the system's file cache, and starts what all the tests of a file share.
test('warm-up', contenders.ours)
for (let round = 0; round < Number(process.env.BENCH_ROUNDS); round++)
  for (const [name, run] of rotated(Object.entries(contenders), round)) test(name, run)

test('results', ({ task }) => {
  const timesOf = (name) => task.file.tasks.flatMap((each) => (each.name === name ? each.result.duration : []))
  writeFileSync(process.env.BENCH_RESULTS, JSON.stringify({ plain: timesOf('plain'), ours: timesOf('ours') }))
})
