// What lies behind the troupe and the agents that a test holds. None of it is public.
import type { TrackedPromise } from '../base/tracked-promise.ts'
import type { Evidence } from '../events/evidence.ts'
import type { Timeline } from '../events/timeline.ts'
import type { TroupeEvent } from '../events/types.ts'
import type { Child } from '../process/child.ts'
import type { Env } from '../sandbox/env.ts'
import type { Redactor } from '../sandbox/redact.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { BootClock } from './boot-clock.ts'
import type { Extension } from './extension.ts'
import type { AgentContext, Connection } from './host.ts'
import type { HostVersions } from './host-versions.ts'
import type { AgentOptions, TroupeOptions } from './types.ts'
import type { WaitAborted } from './wait-aborted.ts'
import type { WaitSpec } from './wait-spec.ts'
import type { Warnings } from './warnings.ts'

export interface TroupeInternals {
  readonly versions: HostVersions
  readonly timeline: Timeline
  readonly sandbox: Sandbox
  readonly redactor: Redactor
  readonly warnings: Warnings
  readonly bootClock: BootClock
  readonly options: Readonly<
    Required<Pick<TroupeOptions, 'timeout' | 'bootTimeout' | 'baseDir' | 'strict'>> &
      Pick<TroupeOptions, 'messages' | 'allowRefusedChanges'>
  >
  readonly extensions: readonly Extension[]
  readonly agents: ReadonlyMap<string, AgentInternals>
  /** The names of helper processes. Their faults are on the timeline under these. */
  readonly helpers: ReadonlySet<string>
  /** The test has called `intercept()`. */
  readonly isIntercepted: boolean
  /** Aborts when the test has failed or the troupe is closing. */
  readonly signal: AbortSignal
  /** The first thing that went wrong outside any call, such as a crash. */
  readonly failure?: { readonly error: Error }
  /** Counts the times that the test has acted on the troupe: by a call, a fault or the release of a gate. */
  actions: number
  /** The test's calls that can still bring events about. */
  readonly workInFlight: readonly { headline(): string; settled: Promise<unknown> }[]
  /** Runs `work` under a deadline. It has to give up when its signal aborts, and rethrow the reason. */
  wait<T>(spec: WaitSpec, work: (signal: AbortSignal) => Promise<T>, site?: Error): TrackedPromise<T>
  /** Fails the test: every wait, now and later, rejects with this error, and so does `close()`. */
  fail(error: Error, sameAs?: WaitAborted): void
  /** `fail()` does nothing once the test is over. This still fails a test that has passed, until its home is removed. */
  failEvenAtShutdown(error: Error): void
  /** What `failEvenAtShutdown()` has been given since the test ended, and nobody has taken yet. */
  takeShutdownFailure(): Error | undefined
  /** Runs the check when the test has passed, before its agents are stopped. */
  checkAtEnd(check: () => Promise<void>): void
  /** Raises the deadlines that the test has not given: by a host's factor, and `timeout` to at least `minimum`. */
  raiseDefaults(factor: number, minimum?: number): void
  /** From now on no call or wait times out, as a process may be paused in a debugger. */
  liftDeadlines(): void
  /** The text of a failure, with `<home>` in place of the scratch home. */
  describe(headline: string, evidence: readonly Evidence[]): string
}

export interface AgentInternals {
  readonly name: string
  readonly context: AgentContext
  readonly options: AgentOptions
  /** Absent until its first launch is ready. */
  readonly session?: string
  /** Its latest process. */
  readonly launch: LaunchInternals
  /** Its processes that have not ended. Only a pool of workers has several. */
  readonly running: readonly LaunchInternals[]
  /** The restart that is under way. */
  readonly restarting?: Promise<void>
  /** Aborts when the process has gone and no restart is under way. */
  readonly gone: AbortSignal
  /** Its last output and events, for a failure. */
  evidence(): Evidence[]
}

export interface LaunchInternals {
  /** Set once the host is ready. */
  readonly connection?: Connection
  readonly child?: Pick<Child, 'pid'>
  frozen: boolean
  /** For a worker: resolves when it has booted or ended, or its boot has run out of time. */
  readonly booted?: Promise<void>
  /** How the test ended it, if it did. */
  readonly endedBy?: 'stopped' | 'killed'
  /** Aborts, with a WaitAborted, once the process has ended and all that it did is on the timeline. */
  readonly signal: AbortSignal
  /** Whether an event of its agent came from this launch. */
  owns(event: TroupeEvent): boolean
  /** For a process of this agent: the adapter's variables, then the user's, then `last`. */
  environment(adapters?: Env, last?: Env): Record<string, string>
}

/** What a wait or an assertion is about: one agent or, without `agent`, the whole troupe. */
export interface Target {
  troupe: TroupeInternals
  agent?: AgentInternals
}

const targets = new WeakMap<object, Target>()

/** Ties objects that a test gets, such as an agent and its list of events, to what lies behind them. */
export function setTarget(target: Target, ...objects: object[]): void {
  for (const object of objects) targets.set(object, target)
}

export function targetOf(value: unknown): Target | undefined {
  return targets.get(value as object)
}

/** Nothing, unless the value is a troupe. */
export function troupeInternals(value: unknown): TroupeInternals | undefined {
  const target = targetOf(value)
  return target?.agent || Array.isArray(value) ? undefined : target?.troupe
}

export function agentsOf({ troupe, agent }: Target): AgentInternals[] {
  return agent ? [agent] : [...troupe.agents.values()]
}
