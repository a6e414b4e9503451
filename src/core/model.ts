import type { MockLlm } from '../../mock-llm/index.ts'
import { type listen, type Relay, startServer, type TroupeValue } from '../../mock-llm/internal.ts'
import type { AgentSetup } from './agent-setup.ts'
import type { TroupeInternals } from './internals.ts'
import { hostLlmOptions } from './llm-options.ts'

/** An agent's mock LLM, with its requests on the timeline and its failures as the test's. */
export function startModel(
  troupe: TroupeInternals,
  { context: { name, home }, options }: AgentSetup,
  relay?: Relay,
  open?: typeof listen,
): Promise<MockLlm> {
  const { host, script, handlers, allowUnscripted, allowUnusedSteps, allowInvalidTools } = options
  const lookUp = ({ from, agent = name }: TroupeValue): string => {
    if (from === 'home' || from === 'project') return from === 'home' ? home : process.cwd()
    const other = troupe.agents.get(agent)
    const value = from === 'cwd' ? other?.context.cwd : other?.session
    if (value === undefined)
      throw new Error(`The script needs the ${from} of '${agent}', but no such agent has started.`)
    return value
  }
  return startServer(
    {
      ...hostLlmOptions(host),
      name,
      script,
      handlers,
      allowUnscripted,
      allowUnusedSteps,
      allowInvalidTools,
      strict: troupe.options.strict,
      signal: troupe.signal,
      onEvent(event) {
        if (event.type === 'failure') return troupe.fail(event.error)
        const { request } = event
        const { index, session, side, text } = request
        if (event.type === 'response')
          return void troupe.timeline.emit(name, { type: 'llm.response', index, session, ...event.outcome })
        troupe.timeline.emit(name, { type: 'llm.request', index, session, side, text, request })
      },
    },
    { relay, lookUp, warn: (message) => troupe.warnings.warn(message) },
    open,
  )
}
