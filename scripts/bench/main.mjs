// pnpm bench [--json] [--rounds n]: the intercom flow beside a hand-written driver. docs/performance.md has the method.
import { parseArgs } from 'node:util'
import { dshProgram } from '../../src/hosts/dsh/program.ts'
import { install } from '../../src/hosts/install.ts'
import { median, rotated, round } from '../statistics.mjs'

const { values } = parseArgs({ options: { json: { type: 'boolean' }, rounds: { type: 'string', default: '9' } } })
if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error(`--rounds takes a whole number above 0, got '${values.rounds}'.`)
await import('../build.mjs')
await install(dshProgram, (line) => console.error(line))

// These import the build.
const { runBaseline, runFloor, runPlainBoots } = await import('./bare.mjs')
const { eventLatency, ipcRoundTrip } = await import('./latency.mjs')
const { runOurBoots, runOurs } = await import('./ours.mjs')
const { flood, ring } = await import('./scale.mjs')

const PROFILES = ['stock', 'lean', 'minimal']
const BOOTS = [['planner', 'worker'], ['relaunched']]
const flows = {
  baseline: timed(runBaseline),
  ...Object.fromEntries(PROFILES.map((profile) => [profile, timed(() => runOurs(profile, 1))])),
  ...Object.fromEntries(PROFILES.map((profile) => [`${profile}, no preboot`, timed(() => runOurs(profile, 0))])),
  'lean, boots only': () => runOurBoots('lean', BOOTS),
  floor: () => runFloor('lean', BOOTS),
  'plain boots': () => runPlainBoots('lean', BOOTS),
}

// Fills the compile cache and the system's file cache.
await flows.stock()
const ms = Object.fromEntries(
  Object.entries(await interleave(Number(values.rounds), flows)).map(([name, times]) => [
    name,
    Math.round(median(times)),
  ]),
)
const latencyMs = { event: round(await eventLatency()), ipcRoundTrip: round(await ipcRoundTrip()) }
const speedups = (suffix) =>
  Object.fromEntries(PROFILES.map((profile) => [profile, round(ms.baseline / ms[profile + suffix])]))
const result = {
  speedup: speedups(''),
  // A preboot starts when the first launch is ready, which is the floor's order too.
  overFloor: round(ms.lean / ms.floor),
  overFloorWithoutPreboot: round(ms['lean, no preboot'] / ms.floor),
  bootsOverFloor: round(ms['lean, boots only'] / ms.floor),
  overPlainBoots: round(ms.lean / ms['plain boots']),
  speedupWithoutPreboot: speedups(', no preboot'),
  latencyMs,
  ring: await growth(ring, 2, 20),
  timeline: await growth(flood, 10_000, 100_000),
  ms,
}

console.table(
  Object.fromEntries(
    Object.entries(ms).map(([name, time]) => [name, { 'median ms': time, 'speed-up': round(ms.baseline / time) }]),
  ),
)
console.log(`lean over the floor: ${result.overFloor}, and ${result.overFloorWithoutPreboot} without a preboot`)
console.log(`its boots alone over the floor: ${result.bootsOverFloor}`)
console.log(`lean over boots without our flags and caches: ${result.overPlainBoots}`)
console.log(`event to waitFor: ${latencyMs.event} ms; a bare IPC round trip: ${latencyMs.ipcRoundTrip} ms`)
console.log(`20 agents over 2: ${result.ring.time}x the time, ${result.ring.memory}x the memory`)
console.log(`100,000 events over 10,000: ${result.timeline.time}x the time, ${result.timeline.memory}x the memory`)
if (values.json) console.log(JSON.stringify(result))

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
