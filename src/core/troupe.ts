import { stripVTControlCharacters } from 'node:util'
import { enterTestScope } from '../../mock-llm/internal.ts'
import { aBoolean, aDuration, arrayOf, aString, checkOptions, oneOf, type Rule } from '../base/options.ts'
import { unwrapInTestReport } from '../base/suppressed.ts'
import { throwUnlessItEscapes } from '../base/unless-it-escapes.ts'
import { isUrl } from '../base/url.ts'
import { pointAtUser } from '../base/user-frame.ts'
import { isRecord } from '../base/values.ts'
import type { EventOf, EventPattern, TroupeEvent } from '../events/types.ts'
import type { OwnedProcess } from '../process/reaper.ts'
import type { WaitOptions } from '../scenario/define.ts'
import { methodOf } from './extension.ts'
import { setTarget } from './internals.ts'
import { Spawner } from './spawn.ts'
import type { TroupeState } from './state.ts'
import type {
  Agent,
  AgentOptions,
  Agents,
  FaultOptions,
  Helper,
  Intercept,
  RunOptions,
  RunResult,
  Troupe,
  TroupeOptions,
} from './types.ts'
import { findFailures, type Outcome } from './verdict.ts'
import { waitFor } from './wait-for.ts'

export const WRITABLE: Rule = arrayOf('paths or URLs of folders', (item) => aString[1](item) || isUrl(item))

export function checkTroupeOptions(options: TroupeOptions): void {
  checkOptions('The troupe', options, {
    timeout: aDuration,
    bootTimeout: aDuration,
    baseDir: aString,
    strict: aBoolean,
    reuse: oneOf('file'),
    confine: aBoolean,
    writable: WRITABLE,
    allowRefusedChanges: aBoolean,
    messages: [
      'an object with the functions sent and delivered',
      (value) =>
        isRecord(value) &&
        [value.sent, value.delivered, value.outcome ?? value.sent].every((each) => typeof each === 'function'),
    ],
  })
}

export class RunningTroupe implements Troupe {
  readonly home: string
  readonly #state: TroupeState
  readonly #spawner: Spawner
  readonly #spawns = new Set<Promise<unknown>>()
  readonly #noted = new Set<string>()
  #isClosedByTest = false
  #closed?: Promise<void>

  constructor(state: TroupeState) {
    this.home = state.sandbox.home
    this.#state = state
    this.#spawner = new Spawner(state)
    setTarget({ troupe: state }, this, this.events)
    void state.sandbox.watchdogDied.then((error) => state.fail(error))
  }

  get events(): readonly TroupeEvent[] {
    return this.#state.timeline.events
  }

  get warnings(): ReadonlySet<string> {
    return this.#state.warnings.given
  }

  spawn<Apis>(agents: { [Name in keyof Apis]: AgentOptions<Apis[Name]> }): Promise<Agents<Apis>> {
    const site = new Error()
    for (const name of Object.keys(agents ?? {})) this.#state.spawnSites.set(name, site)
    // Each boot has its own deadline.
    const spec = {
      kind: 'work',
      call: { text: `troupe.spawn(${Object.keys(agents ?? {}).join(', ')})` },
      headline: () => 'troupe.spawn() did not finish',
      timeout: Number.POSITIVE_INFINITY,
    } as const
    // Before any await, so that gates can tell this test's mocks from those of other tests.
    enterTestScope()
    return this.#state.wait(spec, async (signal) => {
      if (this.#closed) throw new Error('This troupe is closed. Create another one.')
      signal.throwIfAborted()
      const spawning = this.#spawner.spawn(agents, site)
      this.#spawns.add(spawning)
      return Object.fromEntries<Agent>((await spawning).map((agent) => [agent.name, agent])) as Agents<Apis>
    })
  }

  waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>> {
    return waitFor({ troupe: this.#state }, pattern, options)
  }

  run(command: string | URL, args?: readonly string[], options?: RunOptions): Promise<RunResult> {
    return methodOf(this.#state.extensions, 'run')(command, args, options)
  }

  strays(): Promise<OwnedProcess[]> {
    return this.#state.sandbox.reaper.strays()
  }

  helper(name: string, command?: string | RegExp): Helper {
    const helper = methodOf(this.#state.extensions, 'helper')(name, command)
    this.#state.helpers.add(name)
    return helper
  }

  intercept(...what: Intercept[]): void {
    methodOf(this.#state.extensions, 'intercept')(...what)
    this.#state.isIntercepted = true
  }

  jumpClock(ms: number, options?: FaultOptions): Promise<void> {
    return methodOf(this.#state.extensions, 'jumpClock')(ms, options)
  }

  close(): Promise<void> {
    this.#isClosedByTest = true
    return this.finish('passed')
  }

  /** Puts failures on the timeline, once each, and gives each the user's line as its top frame. */
  noteFailures(errors: readonly unknown[]): void {
    for (const error of errors) {
      const [firstSpawn] = this.#state.spawnSites.values()
      const failure: Partial<Error> & { diff?: unknown } = pointAtUser(error, firstSpawn) ?? {}
      this.#state.addEvidence(failure)
      const { message = String(error), stack } = failure
      const diff = typeof failure.diff === 'string' ? stripVTControlCharacters(failure.diff) : undefined
      if (!this.#noted.has(message)) this.#state.timeline.note({ type: 'failure', text: message, stack, diff })
      this.#noted.add(message)
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    // The failure that ends the block is not thrown again, since a SuppressedError would then take its place.
    const { error: failure, beingThrown } = this.#state.failure ?? {}
    return this.close().catch((error: unknown) => {
      if (error === failure && beingThrown instanceof Error) return throwUnlessItEscapes(beingThrown)
      unwrapInTestReport()
      throw error
    })
  }

  /** `close()` for a runner that knows how the test went. Only the first call throws. */
  finish(outcome: Outcome, how: 'stop' | 'kill' = 'stop'): Promise<void> {
    if (this.#closed) return this.#closed.catch(() => {})
    this.#closed = this.#finish(outcome, how)
    return this.#closed
  }

  async #finish(outcome: Outcome, how: 'stop' | 'kill'): Promise<void> {
    const state = this.#state
    const { agents } = this.#spawner
    const failures = await findFailures(state, agents, outcome).catch((error: unknown) => [error])
    this.noteFailures(failures)
    const passed = failures.length === 0 && (outcome === 'passed' || (outcome === 'skipped' && !this.#spawns.size))
    const verdict = { passed, isClosedByTest: this.#isClosedByTest }
    await Promise.all(state.extensions.map((extension) => extension.afterVerdict?.(verdict)))
    state.end()
    await Promise.allSettled(this.#spawns)
    await Promise.all(state.extensions.map((extension) => extension.beforeStop?.()))
    // Parents go first, so that none of them sees its workers end.
    const { own = [], workers = [] } = Object.groupBy(agents.values(), ({ lifecycle }) =>
      lifecycle.starter ? 'workers' : 'own',
    )
    for (const group of [own, workers]) await Promise.allSettled(group.map((agent) => agent.dismiss(how)))
    for (const extension of state.extensions) await extension.close?.().catch((error: unknown) => failures.push(error))
    const survivors = await state.sandbox.destroy().catch((error: unknown) => {
      failures.push(error)
      return []
    })
    // What goes wrong after the verdict counts too, unless it may only follow from an earlier failure.
    const late = state.takeShutdownFailure() ?? state.failure?.error
    if (passed && late) failures.push(late)
    for (const { pid, command } of survivors) failures.push(new Error(`Process ${pid} outlived SIGKILL: ${command}`))
    this.noteFailures(failures)
    if (failures.length > 1)
      throw new AggregateError(failures, failures.map((error) => (error as Error).message).join('\n\n'))
    if (failures.length === 1) throw failures[0]
  }
}
