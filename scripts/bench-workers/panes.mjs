// Compares the CPU time of a pool of 20 workers in tmux panes with that of a pool of 2.
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { repeat, text } from '../../mock-llm/index.ts'
import { waitUntilAllIdle } from '../../src/core/idle.ts'
import { troupeInternals } from '../../src/core/internals.ts'
import { claudeCode } from '../../src/hosts/claude-code/index.ts'
import { install } from '../../src/hosts/install/install.ts'
import { findHosts } from '../../src/hosts/list.ts'
import { pi } from '../../src/hosts/pi/index.ts'
import { createTroupe } from '../../src/index.ts'
import { offerHelp } from '../help.mjs'

offerHelp(`Usage: pnpm bench:panes [pi | claude-code]

Starts 2 and then 20 terminal UIs of the host (default: pi) in tmux panes, each with a task, and waits for rest. It
prints the CPU time of the test's process and of the hosts. It needs Linux, and fails if either grows over 15 times.`)

const HOSTS = { pi, 'claude-code': claudeCode }
const LIMIT = 15
const TICK_MS = 10
const WAIT = { timeout: 300_000, bootTimeout: 300_000 }

const [name = 'pi'] = parseArgs({ allowPositionals: true }).positionals
if (!Object.hasOwn(HOSTS, name)) throw new Error(`The host has to be pi or claude-code, got '${name}'.`)
await install(findHosts([name])[0].program, (line) => line.includes('already installed') || console.error(line))

// This fills the caches.
await measure(1)
const [few, many] = [await measure(2), await measure(20)]
const ratio = Object.fromEntries(Object.keys(few).map((key) => [key, Number((many[key] / few[key]).toFixed(1))]))
console.table({ '2 panes': few, '20 panes': many, ratio })
if (Object.values(ratio).some((times) => times > LIMIT)) process.exitCode = 1

async function measure(panes) {
  const before = process.cpuUsage()
  const host = HOSTS[name]()
  const troupe = await createTroupe(WAIT)
  let hostsMs
  try {
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', script: [repeat(text('done'))] } })
    const loop = `for i in $(seq ${panes}); do tmux new-session -d "${host.worker.command} task$i"; done`
    await troupe.run('sh', ['-c', loop], { cwd: worker.cwd })
    const of = (wanted) => worker.events.filter(({ type }) => type === wanted)
    await waitUntilAllIdle(troupeInternals(troupe), AbortSignal.timeout(WAIT.timeout))
    if (of('turn.end').length !== panes)
      throw new Error(`At rest, ${of('turn.end').length} of ${panes} turns had ended.`)
    hostsMs = of('process.start').reduce((sum, { pid }) => sum + cpuMsOf(pid), 0)
  } finally {
    await troupe.close()
  }
  const { user, system } = process.cpuUsage(before)
  return { 'test, ms': Math.round((user + system) / 1000), 'hosts, ms': hostsMs }
}

function cpuMsOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(11)
  return (Number(user) + Number(system)) * TICK_MS
}
