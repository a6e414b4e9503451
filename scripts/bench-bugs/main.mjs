// pnpm bench:bugs [--json] [--seed n] [--seeds n] [--bug name]: the explorer on each planted bug, and on the sound plugin.
// docs/performance.md has the method.
import { availableParallelism } from 'node:os'
import { parseArgs } from 'node:util'
import { SUBTLE_BUGS } from '../../fixtures/intercom/src/core/bugs.ts'
import { dshProgram } from '../../src/hosts/dsh/program.ts'
import { install } from '../../src/hosts/install.ts'
import { round } from '../statistics.mjs'

const BUDGET_MS = 60_000

const { values } = parseArgs({
  options: {
    json: { type: 'boolean' },
    seed: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '100' },
    bug: { type: 'string', multiple: true, default: [...SUBTLE_BUGS] },
  },
})
for (const name of ['seed', 'seeds'])
  if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number, got '${values[name]}'.`)
values.bug = values.bug.filter((bug) => bug !== 'none')
const unknown = values.bug.find((bug) => !SUBTLE_BUGS.includes(bug))
if (unknown) throw new Error(`--bug takes none or one of ${SUBTLE_BUGS.join(', ')}, got '${unknown}'.`)
const [seed, seeds] = [Number(values.seed), Number(values.seeds)]
delete process.env.TROUPE_SEED
process.env.TROUPE_TRACE_DIR ||= '.cache/bench-bugs'
await import('../build.mjs')
await install(dshProgram, (line) => console.error(line))

// These import the build.
const { explore } = await import('agent-troupe/explore')
const { intercomSystem } = await import('../../e2e/intercom-system.ts')

const rows = {}
for (const bug of values.bug) {
  const started = performance.now()
  const finding = await findingOf(bug, { seed, budget: BUDGET_MS, replays: 3 })
  const isFound = finding !== undefined && finding.foundAfterMs <= BUDGET_MS
  rows[bug] = {
    found: isFound,
    broke: finding?.broken,
    runs: finding?.runs,
    'found after, s': finding && round(finding.foundAfterMs / 1000, 1),
    steps: finding?.steps.length,
    reproduced: finding && `${finding.reproduced} of ${finding.replays}`,
    'in all, s': round((performance.now() - started) / 1000, 0),
  }
}

let falseAlarms = 0
let next = 0
// Nothing is timed here, and a busy machine is the harder test.
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (next < seeds) if (await findingOf(undefined, { seed: seed + next++, runs: 1 })) falseAlarms++
  }),
)

const found = Object.values(rows).filter((row) => row.found).length
console.table(rows)
console.log(`Found ${found} of ${values.bug.length}. On the sound plugin, ${seeds} seeds raised ${falseAlarms} alarms.`)
if (values.json) console.log(JSON.stringify({ planted: values.bug.length, found, falseAlarms }))

async function findingOf(bug, options) {
  try {
    await explore(intercomSystem(bug), {
      ...options,
      onProgress: (line) => console.error(`${bug ?? 'sound'}: ${line}`),
    })
    return undefined
  } catch (error) {
    if (!error.finding) throw error
    console.error(`${error.message}\n`)
    return error.finding
  }
}
