import type { History } from '../../messages/types.ts'
import { findViolations, type Violation } from '../guarantees/guarantees.ts'
import type { Guarantee, Terms } from '../guarantees/terms.ts'
import type { FaultState } from './fault-state.ts'
import { isKnownAs, type Suspect } from './known.ts'
import type { Finding, KnownFinding } from './types.ts'

type Broken = Finding['broken']

/** The share of its wait that a guarantee gets while its failure is being shrunk. */
const SHORT_WAIT = 0.1

export interface JudgeOptions {
  known?: readonly KnownFinding[]
  /** The failure that the run is to repeat. It goes on past the violations of other guarantees. */
  focus?: Broken
  /** Shortens the wait for the guarantee in `focus`. The others keep the whole wait. */
  hasShortWait?: boolean
}

/** Violations that remain after their wait, and the history that shows them. */
export interface Verdict {
  history: History
  violations: readonly Violation[]
}

/** Decides which violations count in one run, and how long each is waited for. */
export class Judge {
  /** The first claim for each guarantee besides the focus that broke. It is not checked again in this run. */
  readonly alsoBroke = new Map<Broken, string>()
  /** The known findings that occurred in this run, and were ignored. */
  readonly excused = new Set<KnownFinding>()
  readonly #state: FaultState
  readonly #options: JudgeOptions

  constructor(state: FaultState, options: JudgeOptions) {
    this.#state = state
    this.#options = options
  }

  /** The guarantee's terms in this run, or `undefined` if it is not checked. */
  termsOf(name: Guarantee): Terms | undefined {
    const terms = this.#state.plan.terms.find((each) => each.name === name && !this.alsoBroke.has(name))
    return terms?.within ? { ...terms, within: terms.within * this.#shareOf(name) } : terms
  }

  /** How long a silence has to be for this to count as broken. */
  limitOf(broken: Broken): number {
    return this.#state.plan.timeout * this.#shareOf(broken)
  }

  /** The violations that match no known finding. */
  find(history: History, guarantees: readonly (Guarantee | Terms)[] = this.#state.plan.guarantees): Violation[] {
    const terms = guarantees.flatMap((each) => (typeof each === 'string' ? (this.termsOf(each) ?? []) : each))
    return findViolations(history, terms).filter((violation) => this.knownAs(violation).length === 0)
  }

  knownAs(suspect: Suspect): KnownFinding[] {
    const { earlier, plan } = this.#state
    return this.#options.known?.filter((known) => isKnownAs(known, suspect, earlier, plan)) ?? []
  }

  /** Whether the violation matches a known finding. If so, that finding is added to `excused`. */
  excuses(suspect: Suspect): boolean {
    const known = this.knownAs(suspect)
    for (const each of known) this.excused.add(each)
    return known.length > 0
  }

  /** Returns the violations that end the run, and adds the others to `alsoBroke`. */
  decide<T extends Suspect>(suspects: readonly T[]): T[] {
    const { focus } = this.#options
    const isOther = ({ guarantee }: Suspect): boolean => focus !== undefined && guarantee !== focus
    for (const { guarantee, claim } of suspects.filter(isOther).reverse()) this.alsoBroke.set(guarantee, claim)
    return suspects.filter((suspect) => !isOther(suspect))
  }

  #shareOf(broken: Broken): number {
    return this.#options.hasShortWait && broken === this.#options.focus ? SHORT_WAIT : 1
  }
}
