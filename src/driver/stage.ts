import { setMaxListeners } from 'node:events'
import { at } from '../events/call-site.ts'
import { type Evidence, formatFailure } from '../events/evidence.ts'
import { formatDuration } from '../events/format.ts'
import { checkPattern } from '../events/pattern.ts'
import { findPatternFlaw } from '../events/pattern-flaws.ts'
import { now, Timeline } from '../events/timeline.ts'
import type { EventPattern } from '../events/types.ts'
import { Watched } from '../events/watched.ts'
import { aDuration, checkOptions } from '../hosts/options.ts'
import { startTimer } from '../process/deadline.ts'
import { explainFullDisk, lowSpaceNote } from '../sandbox/disk.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { Recorder } from '../trace/recorder.ts'
import { TimeSpent } from './time-spent.ts'
import type { TroupeOptions } from './types.ts'
import { Warnings } from './warnings.ts'

/** Why a wait was cut short, as the second line of its failure. */
export class Cutoff extends Error {
  /** The test itself brought it about, by a stop, a kill or its own end. */
  readonly deliberate: boolean

  constructor(sentence: string, deliberate = false) {
    super(sentence)
    this.deliberate = deliberate
  }
}

// Lets go of whatever a finished wait left listening.
const OVER = new Cutoff('The wait is over.', true)

export interface WaitSpec {
  /** The failure's headline: what did not happen. */
  headline(): string
  evidence?(): Evidence[]
  /** For the trace: the call as the test wrote it, and whom it is about. */
  call?: { text: string; agent?: string }
  /** `work` can still bring events about, and an `assertion` has to be awaited. */
  kind?: 'work' | 'assertion'
  timeout?: number
  /** Aborts, with a Cutoff, when the process that is waited for has gone. */
  ends?: AbortSignal
}

export interface PendingWait extends WaitSpec {
  site: Error
  started: number
  settled: Promise<unknown>
  promise?: Watched<unknown>
}

type StageOptions = Required<Omit<TroupeOptions, 'messages'>>

/** What the parts of a troupe share: the timeline, the waits in flight, and whether the test has failed. */
export class Stage {
  readonly timeline = new Timeline()
  readonly sandbox: Sandbox
  readonly options: StageOptions
  readonly recorder: Recorder
  readonly pending = new Set<PendingWait>()
  /** The names of helper processes. Their faults are on the timeline under these. */
  readonly helpers = new Set<string>()
  /** Failures of calls, with the promise that the test was given for each. */
  readonly rejections: { error: unknown; promise: Watched<unknown> }[] = []
  /**
   * The first thing that went wrong outside any call. `shown` says that a wait has told the test, by this error or,
   * for a crash, by the `cutoff` that says the same.
   */
  failure?: { error: Error; cutoff?: Cutoff; shown: boolean }
  readonly warnings: Warnings
  /** The assertions with `until: 'end'`. Each rejects with its failure. */
  readonly finalChecks: (() => Promise<void>)[] = []
  readonly timeSpent = new TimeSpent()
  readonly #ended = new AbortController()

  constructor(sandbox: Sandbox, options: StageOptions, recorder: Recorder) {
    this.sandbox = sandbox
    this.options = options
    this.recorder = recorder
    this.warnings = new Warnings(options.strict)
    this.timeline.subscribe((event) => recorder.event(event))
    setMaxListeners(0, this.signal)
  }

  /** Aborts when the test has failed or the troupe is closing. */
  get signal(): AbortSignal {
    return this.#ended.signal
  }

  /** Fails the test: every wait, now and later, rejects with this error, and so does `close()`. */
  fail(error: Error, cutoff?: Cutoff): void {
    if (this.signal.aborted) return
    this.failure = { error, cutoff, shown: false }
    this.#ended.abort(error)
  }

  /** Prints a warning, once. Under Vitest it also becomes an annotation of the test. */
  warn(message: string): void {
    this.warnings.warn(message)
  }

  /** For a check that the docs allow but that proves nothing: throws under `strict`, and warns otherwise. */
  refuseIfStrict(message: string): void {
    this.warnings.refuseIfStrict(message)
  }

  /** Rejects a malformed pattern, and under `strict` also one that would accept anything or nothing. */
  checkPattern(pattern: EventPattern): void {
    checkPattern(pattern)
    this.warnings.refuseIfStrict(findPatternFlaw(pattern))
  }

  end(): void {
    this.#ended.abort(new Cutoff('The test ended first.', true))
  }

  /** Runs `work` under a deadline. It has to give up when its signal aborts, and rethrow the reason. */
  wait<T>(spec: WaitSpec, work: (signal: AbortSignal) => Promise<T>, site = new Error()): Watched<T> {
    const done = Promise.withResolvers<void>()
    const entry: PendingWait = { ...spec, site, started: now(), settled: done.promise }
    this.pending.add(entry)
    const call = spec.call && this.recorder.add({ type: 'call.start', ...spec.call })
    let outcome = {}
    const promise: Watched<T> = Watched.of(
      this.#limit(spec, work)
        .catch((reason: unknown) => {
          const error =
            reason instanceof Cutoff ? this.explain(entry, reason.message) : explainFullDisk(reason, this.sandbox.home)
          outcome = { error: error instanceof Error ? error.message : String(error) }
          const { failure } = this
          if (failure && (reason === failure.error || reason === failure.cutoff)) failure.shown ||= promise.awaited
          // The test may cut its own work short, but not a check that it has asked for.
          else if (!(reason instanceof Cutoff && reason.deliberate && spec.kind === 'work'))
            this.rejections.push({ error, promise })
          throw error
        })
        .finally(() => {
          if (call !== undefined) this.recorder.add({ type: 'call.end', agent: spec.call?.agent, call, ...outcome })
          if (spec.call) this.timeSpent.add(spec.call.text, now() - entry.started)
          this.pending.delete(entry)
          done.resolve()
        }),
    )
    entry.promise = promise
    return promise
  }

  explain({ site, headline, evidence }: PendingWait, sentence: string): Error {
    return at(site, this.describe(`${headline()}\n${sentence}`.trimEnd(), evidence?.() ?? []))
  }

  describe(headline: string, evidence: readonly Evidence[]): string {
    const { home } = this.sandbox
    const note = lowSpaceNote(home)
    return formatFailure(headline, note ? [...evidence, ['Disk', [note]]] : evidence).replaceAll(home, '<home>')
  }

  async #limit<T>(spec: WaitSpec, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { timeout = this.options.timeout } = spec
    checkOptions('This call', { timeout }, { timeout: aDuration })
    const own = new AbortController()
    const sources = spec.ends ? [spec.ends, this.signal] : [this.signal]
    const onAbort = (): void => {
      const reason = sources.find(({ aborted }) => aborted)?.reason
      // What failed the test explains more than a process that it took along.
      own.abort(this.failure && reason !== this.failure.cutoff ? this.failure.error : reason)
    }
    const cancel = startTimer(timeout, () => own.abort(new Cutoff(`It timed out after ${formatDuration(timeout)}.`)))
    for (const source of sources) {
      if (source.aborted) onAbort()
      source.addEventListener('abort', onAbort)
    }
    try {
      return await work(own.signal)
    } finally {
      cancel()
      own.abort(OVER)
      for (const source of sources) source.removeEventListener('abort', onAbort)
    }
  }
}
