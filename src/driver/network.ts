import { matches } from '../events/pattern.ts'
import { type Attempt, startRefusingProxy } from '../sandbox/proxy.ts'
import type { AgentPlan } from './plan.ts'
import type { Stage } from './stage.ts'

/** Starts an agent's refusing proxy, with each attempt on the timeline and as the test's failure. Resolves with its URL. */
export async function guardNetwork(stage: Stage, { context: { name }, options }: AgentPlan): Promise<string> {
  const { host, allowRefusedNetwork } = options
  const proxy = await startRefusingProxy((attempt) => {
    const harmless = host.harmlessAddresses?.some((known) => matches(attempt.address, known)) ?? false
    stage.timeline.emit(name, { type: 'network.refused', ...attempt, harmless })
    if (!harmless && !allowRefusedNetwork) stage.fail(new Error(explain(name, attempt)))
  })
  // It stays until the last daemon has gone: on a port that was let go, another test's proxy could get the blame.
  stage.sandbox.defer(proxy.close)
  return proxy.url
}

function explain(agent: string, { method, address, url }: Attempt): string {
  return (
    `${agent} tried to reach ${url ? `${url} (${method})` : address}, and was refused: an agent under test has no network.\n` +
    'Point it at a server on 127.0.0.1, such as its `handlers`. If it may try, give it allowRefusedNetwork: true.'
  )
}
