import { once } from 'node:events'
import { createServer } from 'node:net'
import { parseArgs } from 'node:util'
import { install } from '../../src/hosts/install/install.ts'
import { findHosts, HOST_NAMES } from '../../src/hosts/list.ts'
import { checkRounds, offerHelp } from '../help.mjs'
import { median, rotated, round } from '../statistics.mjs'
import { timeVitest } from '../time-vitest.mjs'

offerHelp(`Usage: pnpm bench:confine [--rounds n] [--tests n] [host ...]

Times a whole Vitest run of a file of 10 tests, each with a fresh agent that calls one tool: with confine: false,
confined, and confined without namespaces. The three runs take turns, a test at a time, so that a change in the
machine's speed hits them alike. A run's time is the sum of its own turns, with Vitest's start and end.

--rounds  How often to do that for each host (default: 1). The figures are medians.
--tests   Runs only this many tests (2 to 10). Each that is left out counts as the mean of those after the first.

The command fails if a ratio is above 1.15.`)

const LIMIT = 1.15
const FILE_LENGTH = 10
const MODES = {
  off: { BENCH_CONFINE: '0' },
  confined: { BENCH_CONFINE: '1' },
  fallback: { BENCH_CONFINE: '1', TROUPE_NO_NAMESPACES: '1' },
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '1' }, tests: { type: 'string', default: String(FILE_LENGTH) } },
  allowPositionals: true,
})
checkRounds(values.rounds)
if (!/^([2-9]|10)$/.test(values.tests)) throw new Error(`--tests takes a number from 2 to 10, got '${values.tests}'.`)
await import('../build.mjs')

const table = {}
for (const { program } of findHosts(positionals.length > 0 ? positionals : HOST_NAMES)) {
  await install(program, () => {})
  // This fills the shared caches and the system's file cache.
  await takeTurns(program.name, ['confined'], 1)
  const rounds = []
  for (let n = 0; n < Number(values.rounds); n++) {
    const turns = await takeTurns(program.name, rotated(Object.keys(MODES), n), Number(values.tests))
    for (const [mode, times] of Object.entries(turns)) console.error(`${program.name}, ${mode}, ms: ${times.join(' ')}`)
    rounds.push(turns)
  }
  const ratio = (mode) => round(median(rounds.map((turns) => wholeFile(turns[mode]) / wholeFile(turns.off))))
  const unconfined = Math.round(median(rounds.map(({ off }) => wholeFile(off))))
  table[program.name] = { 'confine: false, ms': unconfined, confined: ratio('confined'), fallback: ratio('fallback') }
  console.error(`${program.name}: ${JSON.stringify(table[program.name])}`)
}

console.table(table)
const slow = Object.keys(table).filter((name) => Math.max(table[name].confined, table[name].fallback) > LIMIT)
if (slow.length > 0) {
  console.error(`Above ${LIMIT} times: ${slow.join(', ')}`)
  process.exitCode = 1
}

/** For each mode, the milliseconds of Vitest's start, of each test and of Vitest's end. */
async function takeTurns(host, modes, tests) {
  const runs = modes.map((mode) => ({ mode, steps: run(host, mode, tests), times: [] }))
  for (let turn = 0; turn < tests + 2; turn++)
    for (const { steps, times } of rotated(runs, turn)) {
      const start = performance.now()
      await steps.next()
      times.push(Math.round(performance.now() - start))
    }
  return Object.fromEntries(runs.map(({ mode, times }) => [mode, times]))
}

/** A run of Vitest, which pauses before each test and after the last. */
async function* run(host, mode, tests) {
  await using server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const env = { ...MODES[mode], BENCH_HOST: host, BENCH_TESTS: tests, BENCH_PORT: server.address().port }
  const ended = timeVitest(import.meta.dirname, 'file.case.mjs', env)
  for (let pause = 0; pause <= tests; pause++) {
    const [socket] = await Promise.race([once(server, 'connection'), ended])
    yield
    socket.resume().end()
  }
  await ended
}

function wholeFile([start, first, ...others]) {
  const end = others.pop()
  return start + first + ((FILE_LENGTH - 1) * others.reduce((sum, time) => sum + time)) / others.length + end
}
