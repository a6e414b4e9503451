import { availableParallelism } from 'node:os'
import { Command, InvalidArgumentError } from 'commander'

// A hunt goes on with the numbers after its seed, so seeds that are close would play the same runs.
const SEEDS = [1000, 2000, 3000, 4000, 5000]

const METHOD = `
Explores four plugins: the intercom and file inboxes on three minimal dsh agents, an MCP mailbox on Codex and Claude
Code, and a crew of long-lived workers on pi. It plays seeds on each sound plugin, and then hunts each planted bug. With
--jobs 2 on two cores, the sound seeds take about half an hour and the hunts about an hour.

It exits with 1 unless every hunt finds its bug within 60 s and shrinks it to 8 steps within 60 s more, and no sound
seed raises an alarm. The shrunk case has to fail again in one of two replays. The times include the silence after which
something counts as lost. Shrinking is slowest for a race, because a shorter run can pass by chance.

The sound intercom and file inboxes meet all their faults at once. A hunt on them has the five default faults and, for a
bug that needs another, that one's family: starts, connections, files or the clock.

--quick has one replay and a silence of 4 s. It stops before ten minutes, and says what it left.`

/** What to run, from the command line: `hunts` for planted bugs and `soundRuns` for false alarms. */
export function readFlags(plugins, argv) {
  const bugs = [...new Set(Object.values(plugins).flatMap((plugin) => plugin.bugs))]
  const flags = new Command('pnpm bench:bugs')
    .option('--quick', 'one seed for each bug and three sound seeds, with a shorter silence, in under ten minutes')
    .option('--plugin <names...>', 'only these plugins', among(Object.keys(plugins)))
    .option('--bug <names...>', 'only these bugs, or none', among([...bugs, 'none']))
    .option(
      '--seed <numbers...>',
      `the seeds to hunt each bug from (default: ${SEEDS.join(' ')})`,
      (text, list = []) => [...list, count(text)],
    )
    .option('--sound <count>', 'how many seeds to play on each sound plugin (default: 100, or 0 with --bug)', count)
    .option('--jobs <count>', 'how many hunts to run at once (default: 1, or 1.5 per core with --quick)', count)
    .option('--json', 'also print the totals as JSON')
    .addHelpText('after', METHOD)
    .parse(argv, { from: 'user' })
    .opts()
  const { quick, plugin: names = Object.keys(plugins), bug: chosen } = flags
  const { seed: seeds = quick ? SEEDS.slice(0, 1) : SEEDS } = flags
  const { sound = chosen && !chosen.includes('none') ? 0 : quick ? 3 : 100 } = flags
  const hunts = names.flatMap((plugin) =>
    plugins[plugin].bugs
      .filter((bug) => chosen?.includes(bug) ?? true)
      .flatMap((bug) => seeds.map((seed) => ({ plugin, bug, seed }))),
  )
  const stray = chosen?.find((bug) => bug !== 'none' && !hunts.some((hunt) => hunt.bug === bug))
  if (stray) throw new Error(`The bug '${stray}' is in none of these plugins: ${names.join(', ')}.`)
  const soundRuns = names.flatMap((plugin) =>
    Array.from({ length: sound }, (_, index) => ({ plugin, seed: seeds[0] + index })),
  )
  if (hunts.length + soundRuns.length === 0) throw new Error('These flags leave nothing to run.')
  const { jobs = quick ? Math.ceil(availableParallelism() * 1.5) : 1 } = flags
  if (jobs === 0) throw new Error('--jobs takes a number from 1 up.')
  return { quick, jobs, json: flags.json, hunts, soundRuns }
}

function among(choices) {
  return (name, list = []) => {
    if (choices.includes(name)) return [...list, name]
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`)
  }
}

function count(text) {
  if (/^\d+$/.test(text)) return Number(text)
  throw new InvalidArgumentError('It takes a whole number.')
}
