import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { install } from '../../src/hosts/install/install.ts'
import { findHosts, HOST_NAMES } from '../../src/hosts/list.ts'
import { checkParts, checkRounds, offerHelp, reportMisses } from '../help.mjs'
import { median, round } from '../statistics.mjs'
import { timeVitest } from '../time-vitest.mjs'

offerHelp(`Usage: pnpm bench:hosts [--rounds n] [--only fresh|reuse] [host ...]

The test has one prompt, for which the host reads a file with a built-in tool. It is confined, as by default.

fresh  The test against the same turn on the plain host: its own command line for one prompt, as in the fidelity
       suite, against a mock. Each is timed from making a new home until that is removed. They take turns in one
       test file, after a test that is not measured, so what a file pays only once is left out. The figure is the
       median of the rounds' ratios (default: 5). The target is at most 1.15, and 0.85 on the hosts that are tuned.
reuse  A whole Vitest run of 20 such tests with fresh agents, against the mean of one with reuse before it and one
       after it. The host 'acp' is the small agent in fixtures/acp-agent. The target is at least 5 on gemini, qwen and acp.

The command fails if a target is missed. Run it on a Linux or macOS machine that is otherwise idle.`)

const RESULTS = join(import.meta.dirname, '../../.cache/bench-hosts.json')
const NOT_TUNED = ['codex', 'claude-code']
const REUSE_TARGETS = { gemini: 5, qwen: 5, acp: 5 }

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, only: { type: 'string' } },
  allowPositionals: true,
})
checkRounds(values.rounds)
const parts = checkParts(values.only, ['fresh', 'reuse'])
const asked = positionals.length > 0 ? positionals : [...HOST_NAMES, 'acp']
const programs = findHosts(asked.filter((name) => name !== 'acp')).map(({ program }) => program)
const hosts = programs.map(({ name }) => name)
await import('../build.mjs')
for (const program of programs) await install(program, () => {})

if (parts.includes('fresh')) {
  const rows = await measureEach(hosts, againstPlain)
  reportMisses(rows, ({ ratio, target }) => ratio > target)
}
if (parts.includes('reuse')) {
  const rows = await measureEach([...hosts, ...asked.filter((name) => name === 'acp')], withReuse)
  reportMisses(rows, (row, name) => row['speed-up'] < REUSE_TARGETS[name])
}

async function measureEach(names, measure) {
  const rows = {}
  for (const name of names) {
    rows[name] = await measure(name)
    console.error(`${name}: ${JSON.stringify(rows[name])}`)
  }
  return rows
}

async function againstPlain(name) {
  const env = { BENCH_HOST: name, BENCH_ROUNDS: values.rounds, BENCH_RESULTS: RESULTS }
  await timeVitest(import.meta.dirname, 'fresh.case.mjs', env)
  const { plain, ours } = JSON.parse(readFileSync(RESULTS, 'utf8'))
  return {
    'plain ms': Math.round(median(plain)),
    'our ms': Math.round(median(ours)),
    ratio: round(median(ours.map((ms, at) => ms / plain[at]))),
    target: NOT_TUNED.includes(name) ? 1.15 : 0.85,
  }
}

async function withReuse(name) {
  const time = (reuse) => timeVitest(import.meta.dirname, 'file.case.mjs', { BENCH_HOST: name, BENCH_REUSE: reuse })
  const [before, fresh, after] = [await time('1'), await time(''), await time('1')]
  const kept = (before + after) / 2
  return { 'fresh ms': Math.round(fresh), 'reuse ms': Math.round(kept), 'speed-up': round(fresh / kept, 1) }
}
