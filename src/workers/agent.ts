import type { Gate, MockLlm } from '../../mock-llm/index.ts'
import { readSessionLog } from '../core/agent/session-log.ts'
import { inject } from '../core/inject.ts'
import { setTarget, type TroupeInternals } from '../core/internals.ts'
import type { Agent, FaultOptions } from '../core/types.ts'
import { waitFor } from '../core/wait-for.ts'
import { matches } from '../events/pattern.ts'
import { positionOf } from '../events/position.ts'
import type { EventOf, EventPattern, TroupeEvent } from '../events/types.ts'
import type { Exit } from '../process/exit.ts'
import type { WaitOptions } from '../scenario/define.ts'
import type { WorkerLaunch } from './launch.ts'
import { TEST } from './options.ts'
import type { Worker } from './worker.ts'

type Fault = 'kill' | 'stop' | 'freeze' | 'thaw'

/** A worker as the test holds it. */
export class WorkerAgent implements Agent {
  readonly name: string
  readonly llm: MockLlm
  readonly #troupe: TroupeInternals
  readonly #worker: Worker
  readonly #shim: string

  constructor(troupe: TroupeInternals, worker: Worker, shim: string) {
    this.name = worker.name
    this.llm = worker.llm
    this.#troupe = troupe
    this.#worker = worker
    this.#shim = shim
    setTarget({ troupe, agent: worker }, this, this.events)
  }

  get session(): string {
    return this.#worker.session as string
  }

  get cwd(): string {
    return this.#worker.context.cwd
  }

  get pid(): number {
    return this.#worker.launches.at(-1)?.info.row.pid as number
  }

  get executable(): string {
    const { spawnedBy } = this.#worker.options
    if (spawnedBy === TEST) return this.#shim
    throw new Error(`${this.name} is started by ${spawnedBy}, which needs no executable. Give it spawnedBy: '${TEST}'.`)
  }

  get api(): unknown {
    throw this.#refusal('api')
  }

  get events(): readonly TroupeEvent[] {
    return this.#troupe.timeline.of(this.name)
  }

  waitFor<const P extends EventPattern>(pattern: P, options?: WaitOptions): Promise<EventOf<P>> {
    return waitFor({ troupe: this.#troupe, agent: this.#worker }, pattern, options)
  }

  sessionLog(session?: string): Promise<TroupeEvent[]> {
    return readSessionLog(this.#troupe, this.#worker, session)
  }

  kill(options?: FaultOptions): Promise<Exit> {
    return this.#fault('kill', options, (launch) => launch.end('killed'))
  }

  stop(options?: FaultOptions): Promise<Exit> {
    return this.#fault('stop', options, (launch) => launch.end('stopped'))
  }

  freeze(options?: FaultOptions): Promise<void> {
    return this.#fault('freeze', options, (launch) => launch.setFrozen(true))
  }

  thaw(options?: FaultOptions): Promise<void> {
    return this.#fault('thaw', options, (launch) => launch.setFrozen(false))
  }

  prompt = (): Promise<never> => this.#refuse('prompt()')
  write = (): Promise<never> => this.#refuse('write()')
  callTool = (): Promise<never> => this.#refuse('callTool()')
  interrupt = (): Promise<never> => this.#refuse('interrupt()')
  answer = (): Promise<never> => this.#refuse('answer()')
  restart = (): Promise<never> => this.#refuse('restart()')
  crashOnNextWrite = (): Promise<never> => this.#refuse('crashOnNextWrite()')
  finished = (): Promise<never> => this.#refuse('finished()')
  idle = (): Promise<never> => this.#refuse('idle()', " Wait for its 'turn.end' or 'process.exit' event.")

  #refuse(call: string, advice = ''): Promise<never> {
    const error = this.#refusal(call, advice)
    return this.#troupe.wait({ kind: 'work', headline: () => '' }, () => Promise.reject(error))
  }

  #refusal(what: string, advice = ''): Error {
    const { spawnedBy } = this.#worker.options
    const parent = spawnedBy === TEST ? "the test's own code" : spawnedBy
    return new Error(
      `${this.name}.${what} is not possible: ${parent} starts it, and holds its stdin and stdout.${advice}`,
    )
  }

  #fault<T>(kind: Fault, options: FaultOptions | undefined, act: (launch: WorkerLaunch) => Promise<T>): Promise<T> {
    const call = `${this.name}.${kind}()`
    const spec = {
      kind: 'work',
      headline: () => `${call} did not finish`,
      call: kind === 'stop' ? { agent: this.name, text: call } : undefined,
    } as const
    return inject(this.#troupe, { call, agent: this.name }, options, () =>
      this.#troupe.wait(spec, async () => {
        const { running, launches } = this.#worker
        const last = launches.at(-1)
        if (running.length === 0 && last && kind === 'stop') return last.ended as Promise<T>
        const meant = await this.#findMeant(options)
        const targets = meant ? [meant] : running
        if (targets.length === 0) {
          const why = last ? 'it has ended' : 'it has not been launched'
          throw new Error(`Cannot ${kind} ${this.name}: ${why}. Hold it at a gate, and pass { once: gate }.`)
        }
        if (kind !== 'stop') this.#troupe.timeline.emit(this.name, { type: 'fault', kind })
        return (await Promise.all(targets.map(act))).at(-1) as T
      }),
    )
  }

  /** In a pool, the running launch whose request or event has set the fault off. */
  async #findMeant({ once, after }: FaultOptions = {}): Promise<WorkerLaunch | undefined> {
    const { running } = this.#worker
    if (once === undefined || running.length < 2) return undefined
    if (Reflect.get(once, 'type') === 'gate') {
      const request = await (once as Gate).arrived
      return running.find(({ requests }) => requests.has(this.llm.requests.indexOf(request)))
    }
    const { timeline } = this.#troupe
    const event = timeline.since(positionOf(timeline, after), this.name).find((each) => matches(each, once))
    return running.find(({ info, events }) =>
      event?.type === 'process.start' ? event.pid === info.row.pid : events?.sessions.includes(event?.session ?? ''),
    )
  }
}
