import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { findSubjects, hostOptions, readSubject, slowerMode } from '../../src/features/check/subjects.ts'
import { install } from '../../src/hosts/install/install.ts'
import { findHosts, HOST_NAMES } from '../../src/hosts/list.ts'
import { checkRounds, offerHelp } from '../help.mjs'
import { median, rotated, round } from '../statistics.mjs'

offerHelp(`Usage: pnpm bench:check [--rounds n] [host ...]

Times troupe check of fixtures/pack, and a script that runs one turn with the same plugin, each as a process. The two
alternate for n rounds (default: 5), after one script that is not counted. The command fails if the median check
takes longer than five such scripts and a turn for each part.`)

const ALLOWED_TESTS = 5
const ROOT = join(import.meta.dirname, '../..')

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '5' } },
  allowPositionals: true,
})
checkRounds(values.rounds)
await import('../build.mjs')

const rows = {}
for (const { program } of findHosts(positionals.length > 0 ? positionals : HOST_NAMES)) {
  await install(program, (line) => line.includes('already installed') || console.error(line))
  rows[program.name] = await measure(program.name)
}
console.table(rows)
const slow = Object.keys(rows).filter((name) => rows[name]['of the limit'] > 1)
if (slow.length > 0) {
  console.error(`Over ${ALLOWED_TESTS} tests and a turn for each part: ${slow.join(', ')}`)
  process.exitCode = 1
}

async function measure(host) {
  const folder = join(ROOT, 'fixtures/pack', host === 'qwen' ? 'plugins/notes' : '')
  const [subject] = findSubjects(folder, findHosts([host])).subjects
  // These are the options that `troupe init` writes.
  const options = {
    ...slowerMode(subject.host, readSubject(subject, subject.path).parts),
    ...hostOptions(subject, subject.path),
  }
  const commands = {
    test: [join(import.meta.dirname, 'one-turn.mjs'), host, JSON.stringify(options)],
    check: [join(ROOT, 'dist/src/cli/main.js'), 'check', folder, '--host', host, '--json'],
  }
  const rounds = []
  // This fills the host's caches.
  await execa(process.execPath, commands.test)
  for (let index = 0; index < Number(values.rounds); index++) {
    const runs = {}
    for (const [kind, args] of rotated(Object.entries(commands), index))
      runs[kind] = await execa(process.execPath, args)
    const parts = JSON.parse(runs.check.stdout).results.flatMap((result) => result.parts).length
    const [test, check, turn] = [runs.test.durationMs, runs.check.durationMs, Number(runs.test.stdout)]
    rounds.push({ parts, test, turn, check, share: check / (ALLOWED_TESTS * test + parts * turn) })
  }
  const of = (key, digits = 0) => round(median(rounds.map((each) => each[key])), digits)
  return {
    parts: of('parts'),
    'test, ms': of('test'),
    'turn, ms': of('turn'),
    'check, ms': of('check'),
    'of the limit': of('share', 2),
  }
}
