// Prints, as JSON, the milliseconds of each round on BENCH_HOST: of the plain host's turn, and of the test.
import { createTroupe } from 'agent-troupe'
import { rotated } from '../statistics.mjs'
import { oneTest, troupeOptions } from './one-test.mjs'
import { plainTurn } from './plain.mjs'

async function ours() {
  const troupe = await createTroupe(troupeOptions)
  await oneTest(troupe, 1).finally(() => troupe.close())
}

// This fills the shared caches and the system's file cache, and starts what all the tests of a file share.
await ours()
const rounds = []
for (let n = 0; n < Number(process.argv[2]); n++) {
  const times = {}
  for (const [name, run] of rotated(Object.entries({ plain: plainTurn, ours }), n)) {
    const started = performance.now()
    await run()
    times[name] = performance.now() - started
  }
  rounds.push(times)
}
console.log(JSON.stringify(rounds))
