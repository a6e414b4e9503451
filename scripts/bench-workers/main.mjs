import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { install } from '../../src/hosts/install/install.ts'
import { locate } from '../../src/hosts/install/program.ts'
import { findHosts } from '../../src/hosts/list.ts'
import { buildEnv, proxyEnv } from '../../src/sandbox/env.ts'
import { startRefusingProxy } from '../../src/sandbox/proxy.ts'
import { checkRounds, offerHelp } from '../help.mjs'
import { median, rotated } from '../statistics.mjs'

offerHelp(`Usage: pnpm bench:workers [--rounds n] [host ...]

Times one short task from spawn to exit, as a worker and run directly with only what it needs to reach a mock. A direct
launch gets no tuning. The case "shim" is a program that does nothing. The two alternate for n rounds (default: 9),
after one that is not counted. The command fails if the median of the rounds' differences is above 150 ms.`)

const LIMIT_MS = 150

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '9' } },
  allowPositionals: true,
})
checkRounds(values.rounds)
await import('../build.mjs')

// These import the build.
const { createTroupe } = await import('agent-troupe')
const { repeat, startMockLlm, text } = await import('agent-troupe/mock-llm')
const { CASES } = await import('./cases.mjs')

const unknown = positionals.find((name) => !(name in CASES))
if (unknown) throw new Error(`There is no case '${unknown}'. The cases are: ${Object.keys(CASES).join(', ')}.`)

const rows = {}
for (const name of positionals.length > 0 ? positionals : Object.keys(CASES))
  rows[name] = await measure(name, CASES[name])
console.table(rows)
const slow = Object.keys(rows).filter((name) => rows[name]['more, ms'] > LIMIT_MS)
if (slow.length > 0) {
  console.error(`Over ${LIMIT_MS} ms more than a direct launch: ${slow.join(', ')}`)
  process.exitCode = 1
}

async function measure(name, { host, args, direct, bin }) {
  const { program } = bin ? {} : findHosts([name])[0]
  if (program) await install(program, (line) => line.includes('already installed') || console.error(line))
  const script = [repeat(text('done'))]
  const troupe = await createTroupe()
  const llm = await startMockLlm({ script })
  const proxy = await startRefusingProxy(() => {})
  try {
    const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', script, allowUnusedSteps: true } })
    const { command, env } = direct({ bin: bin ?? locate(program).path, url: llm.url, home: troupe.home })
    const options = { cwd: worker.cwd, stdin: 'ignore' }
    const directEnv = buildEnv(troupe.home, 'direct', proxyEnv(proxy.url), env)
    const launches = {
      direct: () => execa(command[0], [...command.slice(1), ...args], { ...options, env: directEnv, extendEnv: false }),
      worker: () => execa(worker.executable, args, options),
    }
    const ms = { direct: [], worker: [] }
    // The first round fills the caches, and is not counted.
    for (let round = 0; round <= Number(values.rounds); round++) {
      for (const [kind, launch] of rotated(Object.entries(launches), round)) {
        const { durationMs } = await launch()
        if (round > 0) ms[kind].push(durationMs)
      }
    }
    const more = ms.worker.map((each, round) => each - ms.direct[round])
    const [directMs, workerMs, moreMs] = [ms.direct, ms.worker, more].map((list) => Math.round(median(list)))
    return { 'direct, ms': directMs, 'worker, ms': workerMs, 'more, ms': moreMs }
  } finally {
    await Promise.all([troupe.close(), llm.close(), proxy.close()])
  }
}
