import { type MockLlm, startServer } from '../../mock-llm/start.ts'
import type { AgentPlan } from './plan.ts'
import type { Stage } from './stage.ts'

/** An agent's mock LLM, with its requests on the timeline and its failures as the test's. */
export async function startModel(stage: Stage, { context: { name }, options }: AgentPlan): Promise<MockLlm> {
  const { host, script, live, handlers, allowUnscripted, allowUnusedSteps } = options
  const relay = live && (await (await import('../live/relay.ts')).createRelay(name, live))
  return startServer(
    {
      ...host.llm,
      name,
      script,
      handlers,
      allowUnscripted,
      allowUnusedSteps,
      signal: stage.signal,
      onEvent(event) {
        if (event.type === 'failure') return stage.fail(event.error)
        const { request } = event
        const { index, session, side, text } = request
        if (event.type === 'request')
          stage.timeline.emit(name, { type: 'llm.request', index, session, side, text, request })
        else stage.timeline.emit(name, { type: 'llm.response', index, session, ...event.outcome })
      },
    },
    relay,
  )
}
