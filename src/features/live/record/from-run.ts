import { parse } from 'node:path'
import type { RealModel } from '../../../../mock-llm/internal.ts'
import type { TroupeEvent } from '../../../events/types.ts'
import type { Redactor } from '../../../sandbox/redact.ts'
import { showPath } from '../summary.ts'
import type { KnownValues } from './placeholder-writer.ts'
import { isBroken, requestsToReplay } from './requests.ts'
import { saveScript } from './save.ts'
import { knownSessions, toScript } from './script.ts'

export interface Run {
  events: readonly TroupeEvent[]
  agents: ReadonlyMap<string, { session?: string; context: { cwd: string; model?: RealModel } }>
  home: string
  redactor: Redactor
}

/** Saves an agent's replies unless the run went badly, and says which it was. */
export async function record(
  run: Run,
  agent: string,
  file: string,
  verdict: 'passed' | 'failed' | 'unknown',
): Promise<string> {
  const { events, agents, home, redactor } = run
  const requests = requestsToReplay(events, agent, ({ request }) => request)
  const shown = showPath(file)
  const lastOfSessions = new Map(requests.map((recorded) => [recorded.session, recorded]))
  if (verdict === 'failed') return `${shown} was not recorded, since a call failed.`
  if ([...lastOfSessions.values()].some(isBroken))
    return `${shown} was not recorded, since a session ended on a failed request.`
  if (!requests.some(({ outcome }) => outcome?.status === 'replied'))
    return `${shown} was not recorded, since the model never replied.`

  const project = process.cwd()
  const known: KnownValues = [
    [home, { from: 'home' }],
    ...(project === parse(project).root ? [] : [[project, { from: 'project' }] as const]),
    [agents.get(agent)?.context.cwd ?? home, { from: 'cwd' }],
    ...knownSessions(
      [...agents].map(([name, { session }]) => [name, session]),
      agent,
    ),
  ]
  const { session, context } = agents.get(agent) ?? {}
  const script = toScript(requests, { session, model: context?.model, known, redactor })
  await saveScript(file, script, { keepPrevious: verdict === 'unknown' })
  return `recorded ${shown}`
}
