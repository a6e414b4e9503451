import { setMaxListeners } from 'node:events'
import { setImmediate } from 'node:timers'
import { at } from '../base/call-site.ts'
import { now } from '../base/clock.ts'
import { startTimer } from '../base/deadline.ts'
import { formatDuration } from '../base/format.ts'
import { aDuration, checkOptions } from '../base/options.ts'
import { TrackedPromise } from '../base/tracked-promise.ts'
import { pointAtUser } from '../base/user-frame.ts'
import { type Evidence, formatFailure } from '../events/evidence.ts'
import { Timeline } from '../events/timeline.ts'
import { explainFullDisk, lowSpaceNote } from '../sandbox/disk.ts'
import type { Redactor } from '../sandbox/redact.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import { BootClock } from './boot-clock.ts'
import { failOnErrors } from './errors.ts'
import type { Extension } from './extension.ts'
import { HostVersions } from './host-versions.ts'
import type { AgentInternals, TroupeInternals } from './internals.ts'
import { labelMessages } from './records.ts'
import { TimeSpent } from './time-spent.ts'
import type { TroupeOptions } from './types.ts'
import { WaitAborted } from './wait-aborted.ts'
import type { WaitSpec } from './wait-spec.ts'
import { Warnings } from './warnings.ts'

const TIMEOUT_MS = 10_000
const BOOT_TIMEOUT_MS = 30_000

// A finished wait aborts its signal with this, so that its listeners are removed.
const OVER = new WaitAborted('The wait is over.', true)

export interface PendingWait extends WaitSpec {
  site: Error
  started: number
  settled: Promise<unknown>
  promise?: TrackedPromise<unknown>
}

/** What the parts of a troupe share: the timeline, the waits in flight, and whether the test has failed. */
export class TroupeState implements TroupeInternals {
  readonly timeline = new Timeline()
  readonly sandbox: Sandbox
  readonly redactor: Redactor
  readonly warnings: Warnings
  readonly agents = new Map<string, AgentInternals>()
  readonly versions = new HostVersions()
  readonly extensions: Extension[] = []
  readonly helpers = new Set<string>()
  /** Where the test spawned each agent. A failure that no call reports points there. */
  readonly spawnSites = new Map<string, Error>()
  isIntercepted = false
  readonly pending = new Set<PendingWait>()
  /** Failures of calls, with the promise that the test was given for each. */
  readonly rejections: { error: unknown; promise: TrackedPromise<unknown> }[] = []
  /**
   * The first thing that went wrong outside any call. `shown` says that a wait has told the test already, by
   * rejecting with this error or with `sameAs`, which reports the same crash. `beingThrown` is what an
   * `await` has thrown for it in this turn of the event loop.
   */
  failure?: { error: Error; sameAs?: WaitAborted; shown: boolean; beingThrown?: unknown }
  /** The first thing that went wrong while the agents were being stopped. */
  #shutdownFailure?: Error
  /** The assertions with `until: 'end'`. Each rejects with its failure. */
  readonly finalChecks: (() => Promise<void>)[] = []
  actions = 0
  readonly bootClock = new BootClock()
  readonly timeSpent = new TimeSpent()
  readonly #ended = new AbortController()

  #hasDeadlines = true
  readonly #given: TroupeOptions
  options: TroupeInternals['options']

  constructor(sandbox: Sandbox, redactor: Redactor, given: TroupeOptions) {
    const { timeout = TIMEOUT_MS, bootTimeout = BOOT_TIMEOUT_MS, baseDir = process.cwd(), messages } = given
    const { strict = true } = given
    this.sandbox = sandbox
    this.redactor = redactor
    this.options = { timeout, bootTimeout, baseDir, strict, messages, allowRefusedChanges: given.allowRefusedChanges }
    this.#given = given
    this.warnings = new Warnings(strict, redactor)
    failOnErrors(this)
    if (messages) labelMessages(this, messages)
    setMaxListeners(0, this.signal)
  }

  get signal(): AbortSignal {
    return this.#ended.signal
  }

  get workInFlight(): PendingWait[] {
    return [...this.pending].filter(({ kind }) => kind === 'work')
  }

  raiseDefaults(factor: number, minimum = 0): void {
    if (!this.#hasDeadlines) return
    const { options } = this
    const {
      timeout = Math.max(options.timeout, factor * TIMEOUT_MS, minimum),
      bootTimeout = Math.max(options.bootTimeout, factor * BOOT_TIMEOUT_MS),
    } = this.#given
    this.options = { ...options, timeout, bootTimeout }
  }

  liftDeadlines(): void {
    this.#hasDeadlines = false
    this.options = { ...this.options, timeout: Number.POSITIVE_INFINITY }
  }

  fail(error: Error, sameAs?: WaitAborted): void {
    if (this.signal.aborted) return
    this.failure = { error, sameAs, shown: false }
    this.#ended.abort(error)
  }

  failEvenAtShutdown(error: Error): void {
    if (this.signal.aborted) this.#shutdownFailure ??= error
    else this.fail(error)
  }

  takeShutdownFailure(): Error | undefined {
    const error = this.#shutdownFailure
    this.#shutdownFailure = undefined
    return error
  }

  checkAtEnd(check: () => Promise<void>): void {
    this.finalChecks.push(check)
  }

  end(): void {
    this.#ended.abort(new WaitAborted('The test ended first.', true))
  }

  wait<T>(spec: WaitSpec, work: (signal: AbortSignal) => Promise<T>, site = new Error()): TrackedPromise<T> {
    const done = Promise.withResolvers<void>()
    const entry: PendingWait = { ...spec, site, started: now(), settled: done.promise }
    this.pending.add(entry)
    if (spec.kind === 'work') this.actions++
    const call = spec.call && this.timeline.note({ type: 'call.start', ...spec.call, stack: site.stack })
    let outcome = {}
    const promise: TrackedPromise<T> = TrackedPromise.of(
      this.#limit(spec, work)
        .catch((reason: unknown) => {
          const error = this.redactor.error(
            reason instanceof WaitAborted
              ? this.explain(entry, reason.message)
              : pointAtUser(explainFullDisk(reason, this.sandbox.home), site),
          )
          outcome = { error: error instanceof Error ? error.message : String(error) }
          const { failure } = this
          if (failure && (reason === failure.error || reason === failure.sameAs)) {
            failure.shown ||= promise.awaited
            failure.beingThrown = promise.isRethrown ? error : undefined
            setImmediate(() => Object.assign(failure, { beingThrown: undefined }))
          }
          // The test may cut its own work short, but not a check that it has asked for.
          else if (!(reason instanceof WaitAborted && reason.byTest && spec.kind === 'work'))
            this.rejections.push({ error, promise })
          throw error
        })
        .finally(() => {
          if (call !== undefined) this.timeline.note({ type: 'call.end', agent: spec.call?.agent, call, ...outcome })
          if (spec.call) this.timeSpent.add(spec.call.text, now() - entry.started)
          this.pending.delete(entry)
          done.resolve()
        }),
    )
    entry.promise = promise
    return promise
  }

  explain({ site, headline, evidence }: PendingWait, sentence: string): Error {
    return pointAtUser(at(site, this.describe(`${headline()}\n${sentence}`.trimEnd(), evidence?.() ?? [])))
  }

  describe(headline: string, evidence: readonly Evidence[]): string {
    const { home } = this.sandbox
    const note = lowSpaceNote(home)
    const all: Evidence[] = [
      ...evidence,
      ...this.#troupeEvidence(),
      ['Disk', note ? [note] : []],
      this.versions.evidence(),
    ]
    return formatFailure(headline, all).replaceAll(home, '<home>')
  }

  /** Adds the evidence that belongs in every failure to an error that lacks it, such as that of a plain `expect`. */
  addEvidence(error: { message?: string; stack?: string }): void {
    const { message } = error
    if (typeof message !== 'string') return
    const whole = formatFailure(
      message,
      this.#troupeEvidence().filter(([label]) => !message.includes(`\n${label}: `)),
    )
    if (whole !== message) Object.assign(error, { message: whole, stack: error.stack?.replace(message, () => whole) })
  }

  #troupeEvidence(): Evidence[] {
    return this.extensions.flatMap((extension) => extension.troupeEvidence?.() ?? [])
  }

  async #limit<T>(spec: WaitSpec, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { timeout = this.options.timeout } = spec
    checkOptions('This call', { timeout }, { timeout: aDuration })
    const own = new AbortController()
    const sources = spec.ends ? [spec.ends, this.signal] : [this.signal]
    const onAbort = (): void => {
      const reason = sources.find(({ aborted }) => aborted)?.reason
      // Report the test's failure, and not the exit that it caused.
      own.abort(this.failure && reason !== this.failure.sameAs ? this.failure.error : reason)
    }
    const onTimeout = (): void => own.abort(new WaitAborted(`It timed out after ${formatDuration(timeout)}.`))
    const isDefault = spec.timeout === undefined && this.#given.timeout === undefined
    const ms = this.#hasDeadlines || spec.isGracePeriod ? timeout : Number.POSITIVE_INFINITY
    const cancel =
      isDefault || spec.pausesForBoots ? this.bootClock.startTimer(ms, onTimeout) : startTimer(ms, onTimeout)
    for (const source of sources) {
      if (source.aborted) onAbort()
      source.addEventListener('abort', onAbort)
    }
    try {
      if (!own.signal.aborted) for (const extension of this.extensions) extension.onWait?.(spec, own.signal)
      return await work(own.signal)
    } finally {
      cancel()
      own.abort(OVER)
      for (const source of sources) source.removeEventListener('abort', onAbort)
    }
  }
}
