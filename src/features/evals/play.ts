import { describeBusy, waitUntilAllIdle } from '../../core/idle.ts'
import { type TroupeInternals, troupeInternals } from '../../core/internals.ts'
import type { Agent, AgentOptions, Troupe } from '../../core/types.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import { withoutPrefix } from './judge.ts'
import { renameTools } from './rename-tools.ts'
import { serveTools, type ToolServer } from './tool-server.ts'
import type { Toolbox } from './toolbox.ts'
import type { Eval, EvalEvent, Transcript } from './types.ts'
import { withUnloggedCalls } from './unlogged.ts'

export const DEFAULT_TIMEOUT = 300_000

export interface RunContext {
  definition: Eval
  troupe: Troupe
  harness: KnownHost
  /** For the agent under evaluation. */
  options: Omit<AgentOptions, 'host'>
  transcript: Transcript
}

/** Gives the agent its task, and lets the collaborators answer it turn by turn until none has more to do. */
export async function play(context: RunContext, toolbox: Toolbox): Promise<void> {
  const { definition, transcript } = context
  const { agent: name = 'agent', maxTurns = 10 } = definition
  await using server = await serveTools(toolbox)
  const agents = await spawnAgents(context, server.urlFor)
  const agent = agents[name] as Agent
  const collect = createCollector(context, server)
  // The events of a turn that failed are kept too.
  const runTurn = async (actor: Agent, prompt: string): Promise<string> => {
    const { text } = await actor.prompt(prompt).catch(async (error: unknown) => {
      await collect(actor).catch(() => {})
      throw error
    })
    await collect(actor)
    return text
  }

  let message: string | undefined = definition.task
  for (let turn = 1; message !== undefined; turn++) {
    if (turn > maxTurns) throw new Error(`${name} had not finished after ${maxTurns} turns.`)
    if (turn > 1 && definition.resume) await agent.restart()
    const said = await runTurn(agent, message)
    transcript.responses.push(said)
    if (definition.resume) await agent.stop()
    message = await nextMessage(context, toolbox, said, (actor, prompt) => runTurn(agents[actor] as Agent, prompt))
  }
  await waitForBackgroundWork(context)
  await collect(agent)
}

async function spawnAgents(
  { definition, troupe, harness, options }: RunContext,
  urlFor: (actor: string) => string,
): Promise<Record<string, Agent>> {
  const { agent = 'agent', tools = {}, collaborators = {} } = definition
  const onHost = (tool: string): string => (Object.hasOwn(tools, tool) ? (harness.toolPrefix ?? '') + tool : tool)
  const own = Object.keys(tools).map(onHost)
  const common = async (actor: string): Promise<AgentOptions> => ({
    host: await harness.create(urlFor(actor)),
    cwd: options.cwd,
    permissions: ({ tool }) => (own.includes(tool) ? 'allow' : 'deny'),
  })
  const agents: Record<string, AgentOptions> = { [agent]: { ...options, ...(await common(agent)) } }
  for (const [name, one] of Object.entries(collaborators)) {
    if (!('script' in one)) continue
    const script = one.script.map((step) => renameTools(step, onHost))
    // The agent may never give this collaborator a turn. The contract decides whether that is a failure.
    agents[name] = { ...(await common(name)), script, allowUnusedSteps: true, after: agent }
  }
  const spawned = await troupe.spawn(agents)
  // Nobody is there to answer a host's question tool.
  ;(troupeInternals(troupe) as TroupeInternals).timeline.subscribe((event) => {
    if (event.type === 'question') void spawned[event.agent]?.answer(event, 'deny')
  })
  return spawned
}

// A child session can outlast the turn that started it, and what it does then counts too.
async function waitForBackgroundWork({ definition, troupe }: RunContext): Promise<void> {
  const { agent = 'agent', timeout = DEFAULT_TIMEOUT } = definition
  const internals = troupeInternals(troupe) as TroupeInternals
  const headline = (): string => `${agent} had work running in the background that never ended`
  await internals.wait({ headline, evidence: () => [describeBusy(internals)], timeout }, (signal) =>
    waitUntilAllIdle(internals, signal),
  )
}

/** The function adds to the transcript what an agent has done since the last call for that agent. */
function createCollector(
  { definition, harness, transcript }: RunContext,
  server: ToolServer,
): (agent: Agent) => Promise<void> {
  const read = new Map<Agent, number>()
  return async (agent) => {
    const log = (await agent.sessionLog()).flatMap((event) => toEvalEvent(event, harness.toolPrefix ?? ''))
    const mark = agent.name === (definition.agent ?? 'agent') ? {} : ({ simulated: true } as const)
    const events = withUnloggedCalls(log.slice(read.get(agent)), server.takeCalls(agent.name))
    transcript.events.push(...events.map((event) => ({ ...event, ...mark })))
    read.set(agent, log.length)
  }
}

function toEvalEvent(event: TroupeEvent, prefix: string): EvalEvent[] {
  if (!/^(message|tool)\./.test(event.type)) return []
  const { raw: _raw, seq: _seq, ...fields } = event
  return [{ ...fields, ...('name' in fields && { name: withoutPrefix(fields.name, prefix) }) } as EvalEvent]
}

async function nextMessage(
  { definition, transcript }: RunContext,
  { state, call: run }: Toolbox,
  said: string,
  prompt: (actor: string, text: string) => Promise<string>,
): Promise<string | undefined> {
  for (const [actor, one] of Object.entries(definition.collaborators ?? {})) {
    const call = async (name: string, args: object = {}): Promise<string> => {
      transcript.collaborators.add(actor)
      const own = { agent: actor, name, callId: `fake-${transcript.events.length}`, simulated: true } as const
      transcript.events.push({ type: 'tool.call', ...own, args })
      const result = await run(actor, name, args)
      transcript.events.push({ type: 'tool.result', ...own, ...result })
      if (result.isError) throw new Error(`The collaborator ${actor} called ${name}, which failed: ${result.text}`)
      return result.text
    }
    const text = 'script' in one ? one.cue({ state, said }) : await one.act({ state, said, call })
    if (text === undefined) continue
    if (typeof text !== 'string' || text === '') {
      throw new TypeError(`The collaborator ${actor} must return a text, or undefined if it has no part now.`)
    }
    transcript.collaborators.add(actor)
    return 'script' in one ? prompt(actor, text) : text
  }
  return undefined
}
