import { parseArgs } from 'node:util'
import { install } from '../../src/hosts/install/install.ts'
import { findHosts, HOST_NAMES } from '../../src/hosts/list.ts'
import { checkRounds, offerHelp } from '../help.mjs'
import { median, rotated, round } from '../statistics.mjs'
import { timeVitest } from '../time-vitest.mjs'

offerHelp(`Usage: pnpm bench:confine [--rounds n] [host ...]

Times a whole Vitest run of a file of 10 tests, each with a fresh agent that calls one tool. Each round (default: 3)
runs it with confine: false, confined, and confined without namespaces. The command fails if the median of either ratio
is above 1.15.`)

const LIMIT = 1.15
const MODES = {
  off: { BENCH_CONFINE: '0' },
  confined: { BENCH_CONFINE: '1' },
  fallback: { BENCH_CONFINE: '1', TROUPE_NO_NAMESPACES: '1' },
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '3' } },
  allowPositionals: true,
})
checkRounds(values.rounds)
await import('../build.mjs')

const table = {}
for (const { program } of findHosts(positionals.length > 0 ? positionals : HOST_NAMES)) {
  await install(program, () => {})
  const time = (mode, tests = 10) =>
    timeVitest(import.meta.dirname, 'file.case.mjs', { ...MODES[mode], BENCH_HOST: program.name, BENCH_TESTS: tests })
  // This fills the shared caches and the system's file cache.
  await time('confined', 1)
  const rounds = []
  for (let n = 0; n < Number(values.rounds); n++) {
    const times = {}
    for (const mode of rotated(Object.keys(MODES), n)) times[mode] = Math.round(await time(mode))
    console.error(`${program.name}, round ${n + 1} of ${values.rounds}, in ms: ${JSON.stringify(times)}`)
    rounds.push(times)
  }
  const ratio = (mode) => round(median(rounds.map((times) => times[mode] / times.off)))
  const unconfined = Math.round(median(rounds.map(({ off }) => off)))
  table[program.name] = { 'confine: false, ms': unconfined, confined: ratio('confined'), fallback: ratio('fallback') }
}

console.table(table)
const slow = Object.keys(table).filter((name) => Math.max(table[name].confined, table[name].fallback) > LIMIT)
if (slow.length > 0) {
  console.error(`Above ${LIMIT} times: ${slow.join(', ')}`)
  process.exitCode = 1
}
