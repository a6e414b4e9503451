// Prints the milliseconds of one test, from making its home until that is removed.
import { createTroupe } from 'agent-troupe'
import { oneTest, troupeOptions } from './one-test.mjs'

const started = performance.now()
const troupe = await createTroupe(troupeOptions)
await oneTest(troupe, 1).finally(() => troupe.close())
console.log(performance.now() - started)
