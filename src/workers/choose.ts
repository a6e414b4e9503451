// Decides which worker a launch is.
import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '../base/values.ts'
import { countConditions, fits, type LaunchFacts } from './match.ts'
import { adapterOf, type Worker } from './worker.ts'

export interface Candidate {
  worker: Worker
  /** 0 for a worker of the caller itself, 1 for one of the caller's parent, and so on. */
  distance: number
}

/** Thrown when a launch fits several workers equally well. The message goes on from a description of the launch. */
export class UnclearLaunch extends Error {}

/** The workers that a launch can turn out to be, from what is known before it runs. All of them have the same host options and variables. */
export function narrowAtStart(candidates: readonly Candidate[], facts: LaunchFacts): Candidate[] {
  const fitting = candidates.filter((each) => isFit(each, facts))
  const [byPrompt, others] = [fitting.filter(asksForPrompt), fitting.filter((each) => !asksForPrompt(each))]
  const fallback = best(others)
  const open = [...fallback, ...byPrompt.filter((each) => fallback.every((other) => compare(each, other) >= 0))]
  if (open.every(({ worker }) => runsAlike(worker, (open[0] as Candidate).worker)))
    return byPrompt.length > 0 ? open : [only(open) ?? []].flat()
  // The prompt is usually one of the arguments. The first model request is still checked against the match.
  const named = byPrompt.filter((each) => facts.args.some((prompt) => isFit(each, { ...facts, prompt })))
  if (named.length > 0) return [only(best([...named, ...fallback])) as Candidate]
  throw new UnclearLaunch(
    `which could be ${listNames(open)}. Their hosts' options or their variables differ, and are needed before the prompt ` +
      'is known. Make those equal, or tell the workers apart by match: { args } or { cwd }.',
  )
}

/** The worker of a launch whose first model request has come. A session that is resumed stays with its worker. */
export function chooseByPrompt(open: readonly Candidate[], facts: LaunchFacts, session?: string): Worker | undefined {
  const fitting = open.filter((each) => isFit(each, facts))
  const resumed = open.find(({ worker }) =>
    worker.launches.some(({ connection }) => session && connection?.session === session),
  )
  return (resumed && !fitting.some(asksForPrompt) ? resumed : only(best(fitting)))?.worker
}

function isFit({ worker }: Candidate, facts: LaunchFacts): boolean {
  try {
    return fits(worker.options.match, facts)
  } catch (cause) {
    throw new Error(`A function in the match of ${worker.name} failed: ${messageOf(cause)}`, { cause })
  }
}

function asksForPrompt({ worker }: Candidate): boolean {
  return worker.options.match?.prompt !== undefined
}

function compare(one: Candidate, other: Candidate): number {
  const conditions = ({ worker }: Candidate): number => countConditions(worker.options.match)
  return conditions(one) - conditions(other) || other.distance - one.distance
}

function best(candidates: readonly Candidate[]): Candidate[] {
  return candidates.filter((each) => candidates.every((other) => compare(each, other) >= 0))
}

function only(candidates: readonly Candidate[]): Candidate | undefined {
  if (candidates.length < 2) return candidates[0]
  throw new UnclearLaunch(`which fits ${listNames(candidates)} equally well. Make their matches stricter.`)
}

function runsAlike(one: Worker, other: Worker): boolean {
  const setup = (worker: Worker): unknown => [
    worker.options.host.name,
    adapterOf(worker).options,
    worker.context.userEnv,
  ]
  return isDeepStrictEqual(setup(one), setup(other))
}

function listNames(candidates: readonly Candidate[]): string {
  return new Intl.ListFormat('en').format(candidates.map(({ worker }) => worker.name))
}
