import { parseArgs } from 'node:util'
import { dshProgram } from '../../src/hosts/dsh/program.ts'
import { install } from '../../src/hosts/install/install.ts'
import { checkParts, checkRounds, offerHelp } from '../help.mjs'
import { mapValues, median, rotated, round } from '../statistics.mjs'
import { timeVitest } from '../time-vitest.mjs'

offerHelp(`Usage: pnpm bench [--json] [--rounds n] [--only flow,file,latency,growth]

Compares agent-troupe with a hand-written driver, on the intercom plugin with two dsh agents. The driver plays the same
flows with the same checks. It has staggered boots, stock rows and a fresh home with no caches, and polls every 100 ms.

flow      Roster, send, ask and reply, and reconnect, which takes three boots. It is timed from making the scratch home
          until that is removed, on each profile, with and without prebootRestarts: 1. Each round (default: 9) runs
          every contender once, in rotating order. A ratio moves by up to a tenth from run to run.
file      A whole Vitest run of 20 roster, send and ask/reply tests on the lean profile, fresh and with reuse.
          The target with reuse is 20 times as fast. --json has the speed-ups as file.fresh and file.reuse.
latency   From an event in dsh until its waitFor resolves, over 100 samples, beside a bare IPC round trip.
growth    Time and heap for a message around a ring of 20 agents against 2, and for 100,000 events against 10,000.`)

const PROFILES = ['stock', 'lean', 'minimal']
const PARTS = { flow: measureFlow, file: measureFile, latency: measureLatency, growth: measureGrowth }

const { values } = parseArgs({
  options: { json: { type: 'boolean' }, rounds: { type: 'string', default: '9' }, only: { type: 'string' } },
})
const parts = checkParts(values.only, Object.keys(PARTS))
checkRounds(values.rounds)
await import('../build.mjs')
await install(dshProgram, (line) => console.error(line))

// These import the build.
const { runBaseline } = await import('./bare.mjs')
const { eventLatency, ipcRoundTrip } = await import('./latency.mjs')
const { runOurs } = await import('./ours.mjs')
const { WHOLE_FLOW } = await import('./script.mjs')
const { flood, ring } = await import('./scale.mjs')

// Fills the compile cache and the system's file cache.
await runOurs(WHOLE_FLOW, { profile: 'stock' })
const result = {}
for (const part of parts) Object.assign(result, await PARTS[part]())
if (values.json) console.log(JSON.stringify(result))

async function measureFlow() {
  const ours = (suffix, options) =>
    PROFILES.map((profile) => [profile + suffix, timed(() => runOurs(WHOLE_FLOW, { profile, ...options }))])
  const flows = Object.fromEntries([
    ['baseline', timed(() => runBaseline(WHOLE_FLOW))],
    ...ours('', { prebootRestarts: 1 }),
    ...ours(', no preboot'),
  ])
  const ms = mapValues(await interleave(Number(values.rounds), flows), (times) => Math.round(median(times)))
  const speedups = (suffix) =>
    Object.fromEntries(PROFILES.map((profile) => [profile, round(ms.baseline / ms[profile + suffix])]))
  console.table(mapValues(ms, (time) => ({ 'median ms': time, 'speed-up': round(ms.baseline / time) })))
  return { speedup: speedups(''), speedupWithoutPreboot: speedups(', no preboot'), ms }
}

async function measureLatency() {
  const latencyMs = { event: round(await eventLatency()), ipcRoundTrip: round(await ipcRoundTrip()) }
  console.log(`event to waitFor: ${latencyMs.event} ms; a bare IPC round trip: ${latencyMs.ipcRoundTrip} ms`)
  return { latencyMs }
}

async function measureGrowth() {
  const [agents, events] = [await growth(ring, 2, 20), await growth(flood, 10_000, 100_000)]
  console.log(`20 agents over 2: ${agents.time}x the time, ${agents.memory}x the memory`)
  console.log(`100,000 events over 10,000: ${events.time}x the time, ${events.memory}x the memory`)
  return { ring: agents, timeline: events }
}

/** The kept file is short, so it runs before, between and after the two long ones. */
async function measureFile() {
  const seconds = { reuse: [], baseline: [], fresh: [] }
  for (const driver of ['reuse', 'baseline', 'reuse', 'fresh', 'reuse']) {
    console.error(`A file of 20 tests: ${driver}`)
    seconds[driver].push((await timeVitest(import.meta.dirname, 'file.case.mjs', { BENCH_DRIVER: driver })) / 1000)
  }
  const { reuse, baseline, fresh } = mapValues(seconds, (times) => round(median(times)))
  const file = { fresh: round(baseline / fresh), reuse: round(baseline / reuse), seconds: { baseline, fresh, reuse } }
  console.log(
    `a file of 20 tests: ${baseline} s by hand, ${file.fresh}x as fast with fresh agents, ${file.reuse}x with reuse`,
  )
  return { file }
}

function timed(work) {
  return async () => {
    const started = performance.now()
    await work()
    return performance.now() - started
  }
}

async function interleave(rounds, contenders) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]))
  for (let n = 0; n < rounds; n++) {
    console.error(`Round ${n + 1} of ${rounds}: ${Object.keys(contenders).join('; ')}`)
    for (const name of rotated(Object.keys(contenders), n)) samples[name].push(await contenders[name]())
  }
  return samples
}

async function growth(run, few, many) {
  const samples = await interleave(3, { [few]: () => run(few), [many]: () => run(many) })
  const ratio = (field) =>
    round(median(samples[many].map((sample) => sample[field])) / median(samples[few].map((sample) => sample[field])))
  return { time: ratio('ms'), memory: ratio('bytes') }
}
