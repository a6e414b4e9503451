// pnpm bench:bugs: the explorer on each planted bug, and on each sound plugin. --help has the method.
import { availableParallelism } from 'node:os'
import { install } from '../../src/hosts/install/install.ts'
import { round } from '../statistics.mjs'
import { readFlags } from './flags.mjs'

const TARGET = { findMs: 60_000, shrinkMs: 60_000, steps: 8 }
const QUICK = { limitMs: 570_000, silenceMs: 4000 }

delete process.env.TROUPE_SEED
process.env.TROUPE_TRACE_DIR ||= '.cache/bench-bugs'
await import('../build.mjs')
// These import the build.
const { explore } = await import('agent-troupe/explore')
const { PLUGINS } = await import('./plugins.mjs')

const { quick, jobs, json, hunts, soundRuns } = readFlags(PLUGINS, process.argv.slice(2))
for (const program of new Set([...hunts, ...soundRuns].flatMap(({ plugin }) => PLUGINS[plugin].programs)))
  await install(program, (line) => console.error(line))
const signal = quick ? AbortSignal.timeout(QUICK.limitMs) : undefined

// Nothing is timed on a sound plugin, and a busy machine is the harder test.
const sound = await inTurns(soundRuns, availableParallelism(), async (job) => ({
  ...job,
  alarm: await findingOf(job, { runs: 1 }),
}))
const rows = await inTurns(hunts, jobs, hunt)

const totals = {
  planted: hunts.length,
  found: rows.filter((row) => row.found).length,
  shrunk: rows.filter((row) => row.shrunk).length,
  soundSeeds: sound.length,
  falseAlarms: sound.filter((run) => run.alarm).length,
  notRun: hunts.length + soundRuns.length - rows.length - sound.length,
}
if (rows.length > 0) console.table(rows)
console.log(`Of ${hunts.length} hunts, ${totals.found} found their bug in time and ${totals.shrunk} shrank it in time.`)
for (const plugin of new Set(soundRuns.map((job) => job.plugin))) {
  const own = sound.filter((run) => run.plugin === plugin)
  console.log(`On the sound ${plugin}, ${own.length} seeds raised ${own.filter((run) => run.alarm).length} alarms.`)
}
if (totals.notRun > 0) console.log(`The time ran out with ${totals.notRun} hunts and sound seeds left.`)
if (json) console.log(JSON.stringify(totals))
if (totals.shrunk < totals.planted || totals.falseAlarms + totals.notRun > 0) process.exitCode = 1

async function hunt(job) {
  const options = {
    budget: TARGET.findMs,
    shrinkBudget: TARGET.shrinkMs,
    shrinkTo: TARGET.steps,
    replays: quick ? 1 : 2,
  }
  const finding = await findingOf(job, options)
  const found = finding !== undefined && finding.foundAfterMs <= TARGET.findMs
  const shrinkMs = finding?.steps?.length <= TARGET.steps ? finding.shrunkAfterMs : undefined
  const row = {
    ...job,
    found,
    shrunk: found && shrinkMs <= TARGET.shrinkMs && finding.reproduced > 0,
    broke: finding?.broken,
    runs: finding?.runs,
    'found after, s': finding?.steps && round(finding.foundAfterMs / 1000, 1),
    [`at ${TARGET.steps} steps after, s`]: shrinkMs && round(shrinkMs / 1000, 1),
    steps: finding?.steps?.length,
    reproduced: finding?.steps && finding.reproduced > 0,
  }
  console.error(JSON.stringify(row))
  return row
}

async function findingOf({ plugin, bug, seed }, options) {
  const system = { ...PLUGINS[plugin].system(bug), ...(quick && bug && { timeout: QUICK.silenceMs }) }
  const onProgress = (line) => console.error(`${plugin}, ${bug ?? 'sound'}, ${seed}: ${line}`)
  try {
    await explore(system, { ...options, seed, signal, onProgress })
    return undefined
  } catch (error) {
    if (!error.finding && signal?.aborted) throw error
    console.error(`${error.message}\n`)
    // One hunt that cannot be played must not cost the hours of the others. It counts as a miss, or as an alarm.
    return error.finding ?? { broken: 'could not be played', foundAfterMs: Number.POSITIVE_INFINITY }
  }
}

/** Resolves with the results of the jobs that ended before the time ran out. */
async function inTurns(jobs, width, work) {
  const results = []
  let next = 0
  const takeJobs = async () => {
    while (next < jobs.length && !signal?.aborted) results.push(await work(jobs[next++]))
  }
  await Promise.all(
    Array.from({ length: width }, () => takeJobs().catch((error) => signal?.aborted || Promise.reject(error))),
  )
  return results
}
