import { pathToFileURL } from 'node:url'
import type { Evidence } from '../events/evidence.ts'
import type { Watched } from '../events/watched.ts'
import type { Connection } from '../hosts/host.ts'
import { abortable } from '../process/deadline.ts'
import type { AgentCalls, ScenarioRunner, ScenarioServices } from '../scenario/protocol.ts'
import type { Launch } from './launch.ts'
import type { Stage } from './stage.ts'
import type { Agent } from './types.ts'

// The scenario's own deadline says more, since it knows what it was waiting for. Ours is for a host that hangs.
const DRIVER_MARGIN_MS = 3000

export interface ScenarioPlan {
  file: string
  role: string
  timeout?: number
  allowFailure: boolean
}

export interface ScenarioRun {
  launch: Launch
  verdict: Watched<void>
  /** Resolves when it has ended, either way. */
  over: Promise<void>
}

/** Runs the module in a ready host. Its failure fails the test at once. */
export function startScenario(
  { stage, agent, launch, evidence }: { stage: Stage; agent: Agent; launch: Launch; evidence(): Evidence[] },
  // The default is read now, because a live agent raises the troupe's timeout as it is admitted.
  { file, role, timeout = 2 * stage.options.timeout, allowFailure }: ScenarioPlan,
): ScenarioRun {
  const { name, session, cwd } = agent
  const { phase } = launch
  const runScenario = (launch.connection as Connection).runScenario?.bind(launch.connection) as ScenarioRunner
  const request = { url: pathToFileURL(file).href, role, phase, timeout, agent: { name, session, cwd } }
  const title = `[e2e:${role}] FAIL${phase > 1 ? ` in phase ${phase}` : ''}`
  const services: ScenarioServices = {
    ...callsOf(agent),
    refuseIfStrict: (message) => stage.refuseIfStrict(message),
    mark: (mark) => void stage.timeline.emit(name, { type: 'scenario.mark', name: mark }),
  }

  const verdict = stage.wait(
    {
      kind: 'work',
      headline: () => `${title}: the scenario of ${name} never reported a verdict`,
      evidence,
      timeout: timeout + DRIVER_MARGIN_MS,
      ends: launch.signal,
    },
    async (signal) => {
      const result = await abortable(runScenario(request, services, stage.timeline), signal)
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
    () => void stage.timeline.emit(name, { type: 'scenario.end', role, phase, status: 'passed' }),
    (error: Error) => {
      stage.timeline.emit(name, { type: 'scenario.end', role, phase, status: 'failed', error: error.message })
      if (allowFailure) return
      stage.fail(error)
      if (stage.failure?.error === error) stage.failure.shown = verdict.awaited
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
