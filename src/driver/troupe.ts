import { enterTestScope } from '../../mock-llm/internal.ts'
import type { EventOf, EventPattern, TroupeEvent } from '../events/types.ts'
import { aBoolean, aDuration, aString, checkOptions, isObject } from '../hosts/options.ts'
import type { OwnedProcess } from '../process/reaper.ts'
import { createSandbox } from '../sandbox/sandbox.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { TraceStatus } from '../trace/format.ts'
import type { TraceWriter } from '../trace/writer.ts'
import { createHelper, type Helper } from './helper.ts'
import { LiveAgents } from './live.ts'
import { Spawner } from './spawn.ts'
import { Stage } from './stage.ts'
import { Subject, subjects } from './subject.ts'
import { isOn } from './switches.ts'
import { startRecorder, type TestInfo, type TraceMode, traceMode } from './tracing.ts'
import type { Agent, AgentOptions, Agents, Troupe, TroupeOptions } from './types.ts'
import { findFailures, type Outcome } from './verdict.ts'

/**
 * A troupe without Vitest. Its `close()` throws what would fail a test.
 *
 * @example
 * await using troupe = await createTroupe()
 * const { agent } = await troupe.spawn({ agent: { host: dsh(), script: [text('hello')] } })
 */
export function createTroupe(options: TroupeOptions = {}): Promise<Troupe> {
  return openTroupe(options)
}

export async function openTroupe(options: TroupeOptions, test?: TestInfo): Promise<RunningTroupe> {
  checkOptions('The troupe', options, {
    timeout: aDuration,
    bootTimeout: aDuration,
    baseDir: aString,
    strict: aBoolean,
    messages: [
      'an object with the functions sent and delivered',
      (value) => isObject(value) && typeof value.sent === 'function' && typeof value.delivered === 'function',
    ],
  })
  const { timeout = 10_000, bootTimeout = 30_000, baseDir = process.cwd(), messages } = options
  const { strict = isOn('TROUPE_STRICT') } = options
  const mode = traceMode()
  const keep = isOn('TROUPE_KEEP')
  const sandbox = await createSandbox({ keep })
  if (keep) process.stderr.write(`TROUPE_KEEP: the scratch home stays at ${sandbox.home}\n`)
  const recorder = startRecorder(sandbox.home, mode, test, { messages, onError: (error) => stage.fail(error) })
  const stage: Stage = new Stage(sandbox, { timeout, bootTimeout, baseDir, strict }, recorder)
  const live = new LiveAgents(stage, test, options.timeout !== undefined)
  return new RunningTroupe(stage, live, mode, test !== undefined)
}

export class RunningTroupe implements Troupe {
  readonly home: string
  readonly #stage: Stage
  readonly #spawner: Spawner
  readonly #live: LiveAgents
  readonly #subject: Subject
  readonly #spawns = new Set<Promise<unknown>>()
  readonly #mode: TraceMode
  readonly #hasRunner: boolean
  readonly #noted = new Set<string>()
  #closed?: Promise<void>

  constructor(stage: Stage, live: LiveAgents, mode: TraceMode, hasRunner: boolean) {
    this.#live = live
    this.#hasRunner = hasRunner
    this.#mode = mode
    this.home = stage.sandbox.home
    this.#stage = stage
    this.#spawner = new Spawner(stage, live)
    this.#subject = new Subject(stage, this.#spawner.agents)
    subjects.set(this, this.#subject).set(this.events, this.#subject)
    void stage.sandbox.watchdogDied.then((error) => stage.fail(error))
  }

  get events(): readonly TroupeEvent[] {
    return this.#stage.timeline.events
  }

  get warnings(): ReadonlySet<string> {
    return this.#stage.warnings.given
  }

  spawn<Apis>(agents: { [Name in keyof Apis]: AgentOptions<Apis[Name]> }): Promise<Agents<Apis>> {
    const site = new Error()
    // Each boot has its own deadline.
    const spec = {
      kind: 'work',
      call: { text: `troupe.spawn(${Object.keys(agents ?? {}).join(', ')})` },
      headline: () => 'troupe.spawn() did not finish',
      timeout: Number.POSITIVE_INFINITY,
    } as const
    // Before any await, so that gates can tell this test's mocks from those of other tests.
    enterTestScope()
    return this.#stage.wait(spec, async (signal) => {
      if (this.#closed) throw new Error('This troupe is closed. Create another one.')
      signal.throwIfAborted()
      const spawning = this.#spawner.spawn(agents, site)
      this.#spawns.add(spawning)
      return Object.fromEntries<Agent>((await spawning).map((agent) => [agent.name, agent])) as Agents<Apis>
    })
  }

  waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>> {
    return this.#subject.waitFor(pattern, options)
  }

  strays(): Promise<OwnedProcess[]> {
    return this.#stage.sandbox.reaper.strays()
  }

  helper(name: string, command: string | RegExp = name): Helper {
    const isText = (value: unknown): boolean => aString[1](value)
    if (!isText(name) || !(isText(command) || command instanceof RegExp))
      throw new TypeError(
        "helper() takes a name and a part of the command line, as in helper('broker', /broker\\.js/).",
      )
    if (this.#spawner.agents.has(name)) throw new TypeError(`'${name}' is an agent. Give the helper another name.`)
    this.#stage.helpers.add(name)
    return createHelper(this.#stage, name, command)
  }

  close(): Promise<void> {
    const closed = this.finish('passed')
    // Under a runner, the test goes on and may yet fail.
    if (this.#hasRunner) return closed
    return closed
      .then(() => this.saveRecordings())
      .then(
        () => void this.endTrace('passed'),
        (error) => {
          this.endTrace('failed')
          throw error
        },
      )
  }

  /** For a troupe whose test has passed. */
  saveRecordings(): Promise<void> {
    return this.#live.saveRecordings(this.#spawner.agents)
  }

  /** Puts failures on the trace, once each. */
  noteFailures(errors: readonly unknown[]): void {
    for (const error of errors) {
      const { message = String(error), stack } = (error ?? {}) as Partial<Error>
      if (!this.#noted.has(message)) this.#stage.recorder.add({ type: 'failure', text: message, stack })
      this.#noted.add(message)
    }
  }

  /** Returns the trace, if it is kept. */
  endTrace(status: TraceStatus): TraceWriter | undefined {
    const { recorder } = this.#stage
    const { writer } = recorder.options
    if (!writer?.isOpen) return undefined
    recorder.add({ type: 'end', status })
    const keep = this.#mode === 'on' || status === 'failed'
    writer.close({ keep })
    return keep ? writer : undefined
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  /** `close()` for a runner that knows how the test went. Only the first call throws. */
  finish(outcome: Outcome): Promise<void> {
    if (this.#closed) return this.#closed.catch(() => {})
    this.#closed = this.#finish(outcome)
    return this.#closed
  }

  async #finish(outcome: Outcome): Promise<void> {
    const stage = this.#stage
    const { agents } = this.#spawner
    const failures = await findFailures(stage, agents, outcome).catch((error: unknown) => [error])
    this.noteFailures(failures)
    stage.end()
    await Promise.allSettled(this.#spawns)
    await Promise.allSettled([...agents.values()].map((agent) => agent.dismiss()))
    await this.#live.summarise().catch((error: unknown) => failures.push(error))
    const survivors = await stage.sandbox.destroy().catch((error: unknown) => {
      failures.push(error)
      return []
    })
    for (const { pid, command } of survivors) failures.push(new Error(`Process ${pid} outlived SIGKILL: ${command}`))
    this.noteFailures(failures)
    if (failures.length > 1)
      throw new AggregateError(failures, failures.map((error) => (error as Error).message).join('\n\n'))
    if (failures.length === 1) throw failures[0]
  }
}
