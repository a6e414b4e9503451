import { at } from '../base/call-site.ts'
import { abortable, startTimer } from '../base/deadline.ts'
import { formatDuration, formatValue } from '../base/format.ts'
import { TrackedPromise } from '../base/tracked-promise.ts'
import { formatFailure, lastEvents } from '../events/evidence.ts'
import { rememberLog } from '../events/position.ts'
import type { Timeline } from '../events/timeline.ts'
import type { EventOf, EventPattern, TroupeEvent } from '../events/types.ts'
import { eventWait } from '../events/wait-for.ts'
import type { EventSource, ScenarioContext, WaitOptions } from './define.ts'
import { loadScenario } from './load.ts'
import type { AgentCalls, DriverMethods, ScenarioRequest, ScenarioServices, Verdict } from './protocol.ts'

interface RunEnvironment extends DriverMethods {
  timeline: Timeline
  native: unknown
}

/** A call of the scenario that has not succeeded, and where in its source it asked. */
interface PendingCall {
  site: Error
  explain(): string
  /** True for `waitFor()`, which has no effect unless it is awaited. */
  onlyWaits: boolean
  promise?: TrackedPromise<unknown>
  failure?: Error
}

/** Runs a scenario module inside the host's process, and prints its verdict. */
export async function runScenario(request: ScenarioRequest, environment: RunEnvironment): Promise<Verdict> {
  const pending = new Set<PendingCall>()
  const deadline = new AbortController()
  const cancel = startTimer(request.timeout, () => {
    const first = [...pending].find(({ failure }) => !failure)
    const headline = `It did not finish within ${formatDuration(request.timeout)}.`
    deadline.abort(first ? at(first.site, `${headline}\n${first.explain()}`) : new Error(headline))
  })
  try {
    const context = createContext(request, environment, deadline.signal, pending)
    await abortable(
      loadScenario(request.url).then((scenario) => scenario.run(context)),
      deadline.signal,
    )
    for (const { site, onlyWaits, promise, failure } of pending) {
      if (promise?.awaited) continue
      if (failure || onlyWaits) throw failure ?? at(site, 'It returned first. Put `await` before this call.')
    }
    process.stderr.write(`[e2e:${request.role}] PASS\n`)
    return { passed: true }
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(`It threw ${formatValue(thrown)}`)
    process.stderr.write(`[e2e:${request.role}] FAIL ${error.message}\n`)
    return { passed: false, error }
  } finally {
    cancel()
  }
}

function createContext(
  { agent, role, phase }: ScenarioRequest,
  { timeline, native, service }: RunEnvironment,
  signal: AbortSignal,
  pending: Set<PendingCall>,
): ScenarioContext {
  const track = <T>(explain: () => string, work: () => Promise<T>, onlyWaits = false): Promise<T> => {
    const entry: PendingCall = { site: new Error(), explain, onlyWaits }
    pending.add(entry)
    const succeed = (value: T): T => {
      pending.delete(entry)
      return value
    }
    const fail = (error: Error): never => {
      entry.failure = at(entry.site, error.message)
      throw entry.failure
    }
    entry.promise = TrackedPromise.of(work().then(succeed, fail))
    return entry.promise as Promise<T>
  }

  const call =
    <K extends keyof ScenarioServices>(name: K, finish: (result: never) => unknown = (result) => result) =>
    (...args: unknown[]): Promise<never> => {
      // JSON would turn a left-out argument into null.
      const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1)
      const explain = (): string => `It was waiting for ${name}(${given.map(formatValue).join(', ')}).`
      return track(explain, () => (service(name, given) as Promise<never>).then(finish) as Promise<never>)
    }

  const source = (name?: string): EventSource => ({
    events: timeline.of(name),
    waitFor<const P extends EventPattern>(pattern: P, { after, timeout }: WaitOptions = {}) {
      const wait = eventWait(timeline, pattern, { agent: name, after })
      const explain = (): string =>
        formatFailure(`${name ?? 'The troupe'} ${wait.missing()}`, [
          wait.nearest(),
          lastEvents('Last events', timeline.of(name), !name),
        ])
      const find = (): Promise<EventOf<P>> => {
        const limit = new AbortController()
        const cancel = timeout === undefined ? undefined : startTimer(timeout, () => limit.abort(new Error(explain())))
        return wait.find(limit.signal, (flaw) => service('refuseIfStrict', [flaw])).finally(cancel)
      }
      return track(explain, find, true)
    },
  })

  const calls: AgentCalls = {
    prompt: call('prompt'),
    callTool: call('callTool'),
    idle: call('idle'),
    interrupt: call('interrupt'),
    sessionLog: call('sessionLog', (log: TroupeEvent[]) => rememberLog(log)),
  }
  return {
    agent: { ...agent, ...calls, ...source(agent.name) },
    troupe: source(),
    role,
    phase,
    native,
    signal,
    mark: call('mark'),
  }
}
