import { formatDuration, formatValue } from '../../base/format.ts'
import { formatFailure } from '../../events/evidence.ts'
import { showCommand } from '../trace/show-command.ts'
import type { Failure } from './run.ts'
import type { Finding, Step } from './types.ts'

/** `length` is that of the run before it was shrunk. */
export function explainFinding(finding: Finding, failure: Failure, length: number, note?: string): string {
  const { seed, runs, foundAfterMs, steps, reproduced, replays, broken } = finding
  const facts = formatFailure(failure.message, [
    ['Seed', [`${seed}, in run ${runs}, after ${formatDuration(foundAfterMs)}. To play it first: TROUPE_SEED=${seed}`]],
    ['Shrunk', [`from ${length} steps to ${steps.length}${note ? `. ${note}` : ''}`]],
    ['Reproduces', [replays > 0 ? `${reproduced} of ${replays} times` : 'unknown, as it could not be replayed']],
    ['Trace', failure.trace ? [showCommand(failure.trace.dir)] : []],
  ])
  return `${facts}\n\n${asTest(`seed ${seed} ${broken === 'error' ? 'plays to its end' : `keeps ${broken}`}`, steps)}`
}

function asTest(title: string, steps: readonly Step[]): string {
  return [
    `test(${formatValue(title)}, async ({ replay }) => {`,
    '  await replay(system, [',
    ...steps.map((step) => `    ${formatValue(step)},`),
    '  ])',
    '})',
  ].join('\n')
}
