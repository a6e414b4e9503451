import { formatDuration, formatValue } from '../../base/format.ts'
import { formatFailure } from '../../events/evidence.ts'
import { showCommand } from '../trace/show-command.ts'
import type { Conclusion } from './trials.ts'
import type { Finding, Step } from './types.ts'

/** The error with which `explore` rejects. `length` is that of the run before it was shrunk. */
export function findingError(
  found: Pick<Finding, 'seed' | 'runs' | 'foundAfterMs' | 'trace'>,
  { failure, note, ...tally }: Conclusion,
  length: number,
): Error {
  const finding: Finding = { ...found, ...tally, broken: failure.broken, steps: [...failure.played] }
  const error = new Error(explainFinding(finding, failure.message, length, note))
  // Node prints an error's enumerable fields below its message, and Vitest all that `toJSON` gives.
  const toJSON = (): object => ({ name: error.name, message: error.message, stack: error.stack })
  return Object.defineProperties(error, { finding: { value: finding }, toJSON: { value: toJSON } })
}

function explainFinding(finding: Finding, headline: string, length: number, note: string): string {
  const { seed, runs, foundAfterMs, steps, reproduced, replays, broken, alsoBroke, trace } = finding
  const facts = formatFailure(headline, [
    ['Seed', [`${seed}, in run ${runs}, after ${formatDuration(foundAfterMs)}. To play it first: TROUPE_SEED=${seed}`]],
    ['Shrunk', [`from ${length} steps to ${steps.length}${note ? `. ${note}` : ''}`]],
    ['Reproduces', [replays > 0 ? `${reproduced} of ${replays} times` : 'unknown, as it could not be replayed']],
    ['Also broke', alsoBroke.map((other) => `'${other.broken}', in a later run: ${other.claim.split('\n')[0]}`)],
    ['Trace', trace ? [showCommand(trace)] : []],
    [
      'To accept it',
      [
        `add { reason, broken: '${broken}', ${broken === 'error' ? 'message, ' : ''}steps } to the option \`known\`, with the steps below`,
      ],
    ],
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
