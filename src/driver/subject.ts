import { type Evidence, lastEvents, nearestEvent } from '../events/evidence.ts'
import { isChatter } from '../events/fields.ts'
import { formatEvent, formatValue } from '../events/format.ts'
import { matches } from '../events/pattern.ts'
import { positionOf } from '../events/position.ts'
import type { EventOf, EventPattern, EventType } from '../events/types.ts'
import { aDuration, checkOptions, isObject, type Rule } from '../hosts/options.ts'
import type { WaitOptions } from '../scenario/define.ts'
import { unansweredAsks } from './permissions.ts'
import { askEach, type Cast, type Member, settle } from './rest.ts'
import type { Stage } from './stage.ts'

export const WAIT_RULES: Record<keyof WaitOptions, Rule> = {
  timeout: aDuration,
  after: ['an event', (value) => isObject(value) && typeof value.seq === 'number'],
}

/** The way from the objects that a test holds to their insides, for the matchers. */
export const subjects = new WeakMap<object, Subject>()

/** What a wait or an assertion is about: one agent or, without `member`, the whole troupe. */
export class Subject {
  readonly stage: Stage
  readonly #cast: Cast
  readonly #member?: Member

  constructor(stage: Stage, cast: Cast, member?: Member) {
    this.stage = stage
    this.#cast = cast
    this.#member = member
  }

  get agent(): string | undefined {
    return this.#member?.name
  }

  /** Aborts when no more events can come. */
  get gone(): AbortSignal | undefined {
    return this.#member?.lifecycle.gone
  }

  get members(): Member[] {
    return this.#member ? [this.#member] : [...this.#cast.values()]
  }

  get names(): string[] {
    return this.#member ? [this.#member.name] : [...this.#cast.keys(), ...this.stage.helpers]
  }

  /** The names and main sessions that it has, whether or not they have logged anything. */
  get identities(): { agent: string; session?: string }[] {
    const sessions = this.members.map(({ name, lifecycle }) => ({ agent: name, session: lifecycle.session }))
    return [...sessions, ...this.names.map((agent) => ({ agent }))]
  }

  canLog(type: EventType): boolean {
    if (type.startsWith('scenario.')) return this.members.some(({ plan }) => plan.scenario)
    const isLogged = ({ plan }: Member): boolean => !plan.options.host.neverLogs?.includes(type)
    return this.members.length === 0 || this.members.some(isLogged)
  }

  waitFor<const P extends EventPattern>(pattern: P, options: WaitOptions = {}): Promise<EventOf<P>> {
    const { stage, agent } = this
    let after = -1
    return stage.wait(
      {
        headline: () => `${agent ?? 'The troupe'} never logged ${formatValue(pattern)}`,
        evidence: () => [nearestEvent(stage.timeline.since(after, agent), pattern, !agent), ...this.evidence()],
        call: { agent, text: `${agent ?? 'troupe'}.waitFor(${formatValue(pattern)})` },
        timeout: options.timeout,
        ends: this.gone,
      },
      async (signal) => {
        checkOptions('waitFor()', options, WAIT_RULES)
        stage.checkPattern(pattern)
        after = positionOf(stage.timeline, options.after)
        return (await stage.timeline.find((event) => matches(event, pattern), { agent, after, signal })) as EventOf<P>
      },
    )
  }

  /** Resolves when the troupe has come to rest. */
  settle(signal: AbortSignal): Promise<void> {
    return settle(this.stage, this.#cast, signal)
  }

  /** Resolves when all that the subject's hosts have recorded is on the timeline. */
  sync(signal: AbortSignal): Promise<void> {
    return askEach(this.members, (connection) => connection.sync?.(), signal)
  }

  evidence(): Evidence[] {
    return (
      this.#member?.lifecycle.evidence() ?? [
        unansweredAsks(this.stage.timeline.events),
        lastEvents('Last events', this.stage.timeline.events, true),
      ]
    )
  }

  /** What keeps the troupe from coming to rest. */
  busy(): Evidence {
    const calls = [...this.stage.pending].flatMap((wait) => (wait.kind === 'work' ? wait.headline() : []))
    return ['Still busy', [...this.runningTurns(), ...calls]]
  }

  /** A line for each agent of the troupe that is in a turn. */
  runningTurns(): string[] {
    return [...this.#cast.values()].flatMap(({ name, lifecycle }) => {
      const events = this.stage.timeline.of(name).filter((event) => !isChatter(event))
      const boundaries = new Map(
        events.filter(({ type }) => type.startsWith('turn.')).map(({ session, type }) => [session, type]),
      )
      const last = events.findLast(({ session }) => session === undefined || boundaries.get(session) === 'turn.start')
      const inTurn = [...boundaries.values()].includes('turn.start') && !lifecycle.gone.aborted
      return inTurn && last ? `${name} is in a turn, at ${formatEvent(last)}` : []
    })
  }
}
