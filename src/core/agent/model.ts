import { loadScript, type MockLlm } from '../../../mock-llm/index.ts'
import {
  isScriptPath,
  type listen,
  type RealModel,
  recordedModelOf,
  startServer,
  type TroupeValue,
} from '../../../mock-llm/internal.ts'
import type { TroupeInternals } from '../internals.ts'
import { hostLlmOptions } from '../llm-options.ts'
import type { ModelConnection } from '../model-backend.ts'
import type { AgentSetup } from './setup.ts'

/** An agent's mock LLM, with its requests on the timeline and its failures as the test's, and the model that it plays. */
export async function startModel(
  troupe: TroupeInternals,
  { context: { name, home }, options }: AgentSetup,
  connection?: ModelConnection,
  open?: typeof listen,
): Promise<{ llm: MockLlm; realModel?: RealModel }> {
  const { host, handlers, allowUnscripted, allowUnusedSteps, allowInvalidTools } = options
  const script = isScriptPath(options.script) ? await loadScript(options.script) : options.script
  const lookUp = ({ from, agent = name }: TroupeValue): string => {
    if (from === 'home' || from === 'project') return from === 'home' ? home : process.cwd()
    const other = troupe.agents.get(agent)
    const value = from === 'cwd' ? other?.context.cwd : other?.session
    if (value === undefined)
      throw new Error(`The script needs the ${from} of '${agent}', but no such agent has started.`)
    return value
  }
  const llm = await startServer(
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
    {
      relay: connection?.relay,
      lookUp,
      onRelease: () => troupe.actions++,
      warn: (message) => troupe.warnings.warn(message),
    },
    open,
  )
  // The paths that the steps name have to be visible in the troupe's private /tmp.
  const { confinement } = troupe.sandbox
  const { add } = llm
  void confinement?.show(script)
  llm.add = (...steps) => {
    void confinement?.show(steps)
    add(...steps)
  }
  return { llm, realModel: connection?.model ?? recordedModelOf(script) }
}
