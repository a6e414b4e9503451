import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { offerHelp } from '../help.mjs'
import { mapValues, median, rotated, round } from '../statistics.mjs'
import { timeVitest } from '../time-vitest.mjs'
import { prepareContenders } from './contenders.mjs'

offerHelp(`Usage: pnpm bench:hosts [--json] [--hosts a,b] [--rounds n] [--file-rounds n]

Builds version 0.1.0 from git history, and interleaves it with the working tree. Each version has a project and caches
of its own, which one unmeasured test fills. The test has one prompt, for which the host reads a file with a built-in
tool. The default run takes about 7 minutes.

--hosts        Default: dsh,pi,opencode-v1,opencode-v2,codex,claude-code
--rounds       Rounds of one test in a new process, from making its home until that is removed, and of a test file's
               imports. Default: 7, and 0 leaves them out. Each figure is the median of the rounds' ratios. Single
               rounds differ by more than a tenth, and the medians by about 0.03 from run to run.
--file-rounds  Rounds of a whole Vitest run of 20 such tests with reuse, against 0.1.0, which boots for each test.
               Default: 1, and 0 leaves them out.
--json         The last line has the ratios and the speed-ups: {"fresh":{"dsh":n,...},"reuse":{"dsh":n,...}}`)

// Those that the released commit has.
const HOSTS = ['dsh', 'pi', 'opencode-v1', 'opencode-v2', 'codex', 'claude-code']

const { values } = parseArgs({
  options: {
    json: { type: 'boolean' },
    hosts: { type: 'string', default: HOSTS.join() },
    rounds: { type: 'string', default: '7' },
    'file-rounds': { type: 'string', default: '1' },
  },
})
const [rounds, fileRounds] = ['rounds', 'file-rounds'].map((flag) => {
  if (!/^\d+$/.test(values[flag])) throw new Error(`--${flag} takes a whole number, got '${values[flag]}'.`)
  return Number(values[flag])
})
const hosts = values.hosts.split(',')
const unknown = hosts.find((host) => !HOSTS.includes(host))
if (unknown !== undefined) throw new Error(`--hosts takes a list from ${HOSTS.join(', ')}, got '${unknown}'.`)

const projects = await prepareContenders(hosts)
const [fresh, reuse] = [{}, {}]
for (const host of hosts) {
  const env = { BENCH_HOST: host }
  const oneTest = async (name) =>
    Number((await execa(process.execPath, ['fresh.mjs'], { cwd: projects[name], env })).stdout)
  const file = (name) =>
    timeVitest(projects[name], 'file.case.mjs', { ...env, BENCH_REUSE: name === 'ours' ? '1' : '' })
  // This fills the shared caches and the system's file cache.
  for (const name of Object.keys(projects)) await oneTest(name)
  if (rounds > 0) fresh[host] = await compare(`${host}, one test`, rounds, ['released', 'ours'], oneTest)
  // The released file is long, and averages over its 20 boots. Ours is short, so it runs on both sides of that.
  if (fileRounds > 0) reuse[host] = await compare(`${host}, a file`, fileRounds, ['ours', 'released', 'ours'], file)
}
const imports = rounds > 0 && (await compare('imports', rounds, ['released', 'ours'], timeImports))

const speedUp = ({ ratio }) => round(1 / ratio, 1)
const times = ({ released, ours }) => ({ 'released ms': Math.round(released), 'our ms': Math.round(ours) })
if (imports) {
  console.log('One test with a fresh agent, and the imports of a test file:')
  console.table(mapValues({ ...fresh, imports }, (each) => ({ ...times(each), ratio: round(each.ratio) })))
}
if (fileRounds > 0) {
  console.log("A file of 20 tests, ours with reuse: 'file':")
  console.table(mapValues(reuse, (each) => ({ ...times(each), 'speed-up': speedUp(each) })))
}
if (values.json)
  console.log(
    JSON.stringify({ fresh: mapValues(fresh, ({ ratio }) => round(ratio)), reuse: mapValues(reuse, speedUp) }),
  )

/** The median time of each contender, and the median of ours over the released commit's within a round. */
async function compare(title, count, order, measure) {
  const results = []
  for (let n = 0; n < count; n++) {
    console.error(`${title}: round ${n + 1} of ${count}`)
    const samples = { released: [], ours: [] }
    for (const name of rotated(order, n)) samples[name].push(await measure(name))
    results.push(mapValues(samples, median))
  }
  const medianOf = (pick) => median(results.map(pick))
  return {
    released: medianOf(({ released }) => released),
    ours: medianOf(({ ours }) => ours),
    ratio: medianOf(({ released, ours }) => ours / released),
  }
}

async function timeImports(name) {
  await timeVitest(projects[name], 'imports.case.mjs')
  return Number(readFileSync(join(projects[name], 'imports.txt'), 'utf8'))
}
