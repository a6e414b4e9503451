import { pathToFileURL } from 'node:url'
import { abortable } from '../../base/deadline.ts'
import type { TrackedPromise } from '../../base/tracked-promise.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { AgentCalls, ScenarioRunner, ScenarioServices } from '../../scenario/protocol.ts'
import type { Connection } from '../host.ts'
import type { TroupeState } from '../state.ts'
import type { Agent } from '../types.ts'
import type { Launch } from './launch.ts'

// The scenario's own deadline says more, since it knows what it was waiting for. Ours is for a host that hangs.
const DRIVER_MARGIN_MS = 3000

export interface ScenarioSetup {
  file: string
  role: string
  timeout?: number
  allowFailure: boolean
}

export interface ScenarioRun {
  launch: Launch
  verdict: TrackedPromise<void>
  /** Resolves when it has ended, either way. */
  over: Promise<void>
}

/** Runs the module in a ready host. Its failure fails the test at once. */
export function startScenario(
  { state, agent, launch, evidence }: { state: TroupeState; agent: Agent; launch: Launch; evidence(): Evidence[] },
  // The default is read now, because a live agent raises the troupe's timeout as it is admitted.
  { file, role, timeout = 2 * state.options.timeout, allowFailure }: ScenarioSetup,
): ScenarioRun {
  const { name, session, cwd } = agent
  const { phase } = launch
  const runScenario = (launch.connection as Connection).runScenario?.bind(launch.connection) as ScenarioRunner
  const request = { url: pathToFileURL(file).href, role, phase, timeout, agent: { name, session, cwd } }
  const title = `[e2e:${role}] FAIL${phase > 1 ? ` in phase ${phase}` : ''}`
  const services: ScenarioServices = {
    ...callsOf(agent),
    refuseIfStrict: (message) => state.warnings.refuseIfStrict(message),
    mark: (mark) => void state.timeline.emit(name, { type: 'scenario.mark', name: mark }),
  }

  const verdict = state.wait(
    {
      kind: 'work',
      headline: () => `${title}: the scenario of ${name} never reported a verdict`,
      evidence,
      timeout: timeout + DRIVER_MARGIN_MS,
      ends: launch.signal,
    },
    async (signal) => {
      const result = await abortable(runScenario(request, services, state.timeline), signal)
      if (result.passed) return
      const { error } = result
      const message = `${title}: ${error.message}`
      error.stack = error.stack?.replace(error.message, () => message)
      throw Object.assign(error, { message })
    },
  )
  if (allowFailure) verdict.markAwaited()
  // Not through verdict.then(), which would count as the test waiting for it.
  const over = Promise.prototype.then.call(
    verdict,
    () => void state.timeline.emit(name, { type: 'scenario.end', role, phase, status: 'passed' }),
    (error: Error) => {
      state.timeline.emit(name, { type: 'scenario.end', role, phase, status: 'failed', error: error.message })
      if (allowFailure) return
      state.fail(error)
      if (state.failure?.error === error) state.failure.shown = verdict.awaited
    },
  ) as Promise<void>
  return { launch, verdict, over }
}

function callsOf(agent: Agent): AgentCalls {
  return {
    prompt: (...args) => agent.prompt(...args),
    callTool: (...args) => agent.callTool(...args),
    idle: (...args) => agent.idle(...args),
    interrupt: (...args) => agent.interrupt(...args),
    sessionLog: (...args) => agent.sessionLog(...args),
  }
}
