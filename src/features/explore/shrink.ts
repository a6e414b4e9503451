import { FaultState, possibleSteps } from './fault-state.ts'
import { aroundRareFaults } from './faults/suspects.ts'
import type { Plan } from './plan.ts'
import type { Step } from './types.ts'

/** What a failed run tells of its steps. */
export interface Hint {
  /** Those that were played before it failed. */
  played: readonly Step[]
  /** The messages that the violation names. */
  keys: readonly string[]
  /** The agents that they were for. */
  receivers: readonly string[]
}

/**
 * Proposes shorter sequences in a way that suits runs of seconds each: fast-check's shrinking takes hundreds of them. It
 * tries the boldest cuts first, and goes by what the last failure showed.
 */
export class Shrinker {
  readonly #plan: Plan
  readonly #tried = new Set<string>()
  /** Cuts that have been tried on a longer sequence. They seldom work on a shorter one, so they come last or not at all. */
  readonly #spent = new Set<string>()

  constructor(plan: Plan) {
    this.#plan = plan
  }

  /** The next sequence to try, given the shortest failure so far. Nothing when all have been tried. */
  next(hint: Hint): Step[] | undefined {
    this.#tried.add(JSON.stringify(hint.played))
    const fresh = (cuts: readonly Cut[]): Cut[] => cuts.filter(({ name }) => !this.#spent.has(name))
    const singles = singleCuts(hint.played)
    const bold = [...aroundRareFaults(hint, this.#plan), ...boldCuts(hint, this.#plan)]
    for (const { name, steps } of [...fresh(bold), ...fresh(singles), ...singles]) {
      const candidate = possibleSteps(steps, this.#plan)
      const id = JSON.stringify(candidate)
      if (this.#tried.has(id)) continue
      this.#tried.add(id)
      this.#spent.add(name)
      return candidate
    }
    return undefined
  }
}

interface Cut {
  name: string
  steps: readonly Step[]
}

function boldCuts({ played, keys, receivers: owed }: Hint, plan: Plan): Cut[] {
  const isFault = (step: Step): boolean => plan.isFault(step)
  const isNamed = ({ text, ask }: Step): boolean => keys.includes(text as string) || keys.includes(ask as string)
  const without = (name: string, drop: (step: Step, index: number) => boolean): Cut => ({
    name,
    steps: played.filter((step, index) => !drop(step, index)),
  })
  const faults = played.filter(isFault)
  const troubled = meetingFaults(played, plan)
  const last = played.findLastIndex(isNamed)
  const receivers = [...owed, ...played.filter(isNamed).map(({ peer }) => peer)]
  const firstNamed = played.findIndex(isNamed)
  const lastFault = played.findLastIndex(
    (step, index) => index < firstNamed && receivers.includes(step.on) && isFault(step),
  )
  const justBefore = played.findLastIndex((step, index) => index < firstNamed && isFault(step))
  const later = played.filter((step, index) => index > firstNamed && isFault(step))
  return [
    // These have few boots, so they cost little to try.
    ...(last === -1 ? [] : [1, 3]).map((count) =>
      without(`all but ${keys} and the next ${count} faults`, (step, index) =>
        isFault(step)
          ? index !== lastFault && index !== justBefore && !later.slice(0, count).includes(step)
          : !isNamed(step),
      ),
    ),
    // If the failure needs no fault, this spares every later run its restarts.
    without('faults', isFault),
    without(`all but ${keys} and their receivers' faults`, (step, index) =>
      isFault(step) ? index < lastFault || !receivers.includes(step.on) : !isNamed(step),
    ),
    without(`all but ${keys} and what their receivers did or got`, (step, index) => {
      const isTheirs =
        step.peer === undefined || isFault(step) ? receivers.includes(step.on) : receivers.includes(step.peer)
      return !isNamed(step) && (index < lastFault || !isTheirs)
    }),
    without(`messages but ${keys}`, (step) => !isFault(step) && !isNamed(step)),
    without('messages that met no fault', (step) => !isFault(step) && !isNamed(step) && !troubled.has(step)),
    ...(last === -1 ? [] : [without(`what came after ${keys}`, (step, index) => index > last && !isFault(step))]),
    without(`what came before ${keys}`, (_, index) => index < lastFault),
    { name: 'rush', steps: played.map(calm) },
    ...[...new Set(faults.map(({ on }) => on))].map((on) =>
      without(`on ${on}`, (step) => isFault(step) && step.on === on),
    ),
    ...(last === -1 ? [] : [without('the end', (_, index) => index > last)]),
    ...[...new Set(played.map((step) => step.do))].map((action) =>
      without(`do ${action}`, (step) => step.do === action),
    ),
    ...runs(played.length).map(([from, to]) =>
      without(`${from} to ${to} of ${played.length}`, (_, index) => index >= from && index < to),
    ),
  ]
}

/** The first two messages to an agent in each period in which it is down, frozen or held. */
function meetingFaults(played: readonly Step[], plan: Plan): Set<Step> {
  const faultState = new FaultState(plan)
  const counts = new Map<string, number>()
  return new Set(
    played.filter((step) => {
      faultState.apply(step)
      if (step.peer === undefined) counts.delete(step.on)
      if (step.peer === undefined || !faultState.isDisturbed(step.peer)) return false
      if (step.do === 'ask' && faultState.down.has(step.peer)) return false
      const count = (counts.get(step.peer) ?? 0) + 1
      counts.set(step.peer, count)
      return count <= 2
    }),
  )
}

/** Halves, then quarters and so on, down to runs of three. */
function runs(length: number): [from: number, to: number][] {
  const found: [number, number][] = []
  for (let size = length >> 1; size >= 3; size >>= 1)
    for (let from = 0; from + size <= length; from += size) found.push([from, from + size])
  return found
}

function singleCuts(played: readonly Step[]): Cut[] {
  return [
    ...played.map((step, index) => ({ name: JSON.stringify(step), steps: played.toSpliced(index, 1) })),
    // A fault and the step that ends it go together: either alone changes what the later steps can do.
    ...played.flatMap((step, index) => {
      const cure = played.findIndex((other, at) => at > index && other.on === step.on && other.do === 'restart')
      if (cure === -1 || !['kill', 'stop'].includes(step.do)) return []
      return { name: `${JSON.stringify(step)} and its cure`, steps: played.toSpliced(cure, 1).toSpliced(index, 1) }
    }),
    ...played.flatMap((step, index) =>
      step.rush ? { name: `calm ${JSON.stringify(step)}`, steps: played.with(index, calm(step)) } : [],
    ),
  ]
}

function calm({ rush: _rush, ...step }: Step): Step {
  return step
}
