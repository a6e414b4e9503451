import { commandLine } from '../base/flags.ts'
import { formatValue, quote, shorten } from '../base/format.ts'
import type { TroupeInternals } from '../core/internals.ts'
import type { Evidence } from '../events/evidence.ts'
import type { TroupeEvent } from '../events/types.ts'
import { countConditions } from './match.ts'
import { type Attempt, adapterOf, type Worker } from './worker.ts'

/** An agent program that a parent may run, whether or not the test has a worker for it. */
export interface KnownCommand {
  command: string
  /** How a test makes its host, such as `claudeCode()`. Absent if it cannot be a worker. */
  usage?: string
  npxPackage?: string
  program?: { package: string }
}

export function describeAttempt({ facts: { args, cwd, prompt }, command }: Attempt): Evidence[] {
  return [
    ['Command', [commandLine(command, args)]],
    ['Directory', [cwd]],
    ['Prompt', prompt === undefined ? [] : [quote(prompt)]],
  ]
}

/** `others` are the caller's workers of the same host. */
export function unmatchedError(
  troupe: TroupeInternals,
  attempt: Attempt,
  others: readonly Worker[],
  known?: KnownCommand,
): Error {
  const { caller, command, facts } = attempt
  const hint = facts.prompt ? `prompt: ${formatValue(facts.prompt.slice(0, 40))}` : 'args: /.../'
  const match = others.some(({ options }) => countConditions(options.match) > 0) ? ` match: { ${hint} },` : ''
  const fix =
    known && !known.usage
      ? [`${command} cannot be a worker.`]
      : ['Add it to troupe.spawn():', entry(caller, known?.usage ?? '...', match)]
  return new Error(
    troupe.describe(`${caller} ran ${command}, and no worker matches that launch.`, [
      ...describeAttempt(attempt),
      ['Workers', others.map(({ name, options }) => `${name}  match: ${shorten(formatValue(options.match))}`)],
      ['Fix', fix],
    ]),
  )
}

/** For an agent without workers whose output says that it did not find a host. */
export function missingWorkerHint(
  caller: string,
  events: readonly TroupeEvent[],
  known: readonly KnownCommand[],
): Evidence {
  const output = events
    .slice(-200)
    .flatMap((event) => (event.type === 'output' || event.type === 'tool.result' ? event.text : []))
  const isMissed = ({ command }: KnownCommand): boolean => {
    const pattern = new RegExp(
      `spawn(Sync)? ${command} ENOENT|\\b${command}: (command )?not found|directory: '${command}'`,
    )
    return output.some((line) => pattern.test(line))
  }
  const lines = known.flatMap((each) =>
    each.usage && isMissed(each)
      ? [`It tried to run ${each.command}. Add that to troupe.spawn():`, entry(caller, each.usage)]
      : [],
  )
  return ['Workers', lines]
}

function entry(caller: string, usage: string, match = ''): string {
  return `worker: { host: ${usage}, spawnedBy: '${caller}',${match} script: [text('done')] }`
}

/** `unassigned` are the launches that ended before a model request could tell which worker they were. */
export function neverLaunchedError(troupe: TroupeInternals, worker: Worker, unassigned: readonly Attempt[]): Error {
  const { name, options } = worker
  const adapter = adapterOf(worker)
  const headline =
    `${name} was never launched: ${options.spawnedBy} did not run ${adapter.command} in a way that fits it.\n` +
    'If it need not start, give it allowNoLaunch: true.'
  const ended = unassigned
    .filter(({ command }) => command === adapter.command)
    .map(({ command, facts }) => commandLine(command, facts.args))
  return new Error(
    troupe.describe(headline, [
      ['Match', options.match ? [formatValue(options.match)] : []],
      ['Sent no request', ended],
      ...worker.evidence().filter(([label]) => label !== 'Launch'),
    ]),
  )
}
