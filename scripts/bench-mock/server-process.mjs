// One contender in a process of its own. It reports how long it took to start, and then its usage when asked.
import { servers } from './servers.mjs'

const started = performance.now()
const url = await servers[process.argv[2]]()
process.send({ url, startMs: performance.now() - started })

process.on('message', (question) => {
  // A buffer's memory is given back by the collection after the one that found it dead.
  if (question === 'memory') for (let n = 0; n < 2; n++) globalThis.gc()
  const { user, system } = process.cpuUsage()
  const { heapUsed, external } = process.memoryUsage()
  process.send({ cpuUs: user + system, bytes: heapUsed + external })
})
process.on('disconnect', () => process.exit())
