import { parse } from 'node:path'
import type { TroupeEvent } from '../../events/types.ts'
import type { Redactor } from '../../trace/redact.ts'
import { showPath } from '../summary.ts'
import type { Known } from './portable.ts'
import { saveScript } from './save.ts'
import { knownSessions, toScript } from './script.ts'
import { isBroken, takesOf } from './takes.ts'

export interface Run {
  events: readonly TroupeEvent[]
  cast: ReadonlyMap<string, { session?: string; cwd: string }>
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
  const { events, cast, home, redactor } = run
  const takes = takesOf(events, agent, ({ request }) => request)
  const shown = showPath(file)
  const lastOfSessions = new Map(takes.map((take) => [take.session, take]))
  if (verdict === 'failed') return `${shown} was not recorded, since a call failed.`
  if ([...lastOfSessions.values()].some(isBroken))
    return `${shown} was not recorded, since a session ended on a failed request.`
  if (!takes.some(({ outcome }) => outcome?.status === 'replied'))
    return `${shown} was not recorded, since the model never replied.`

  const project = process.cwd()
  const known: Known = [
    [home, { from: 'home' }],
    ...(project === parse(project).root ? [] : [[project, { from: 'project' }] as const]),
    [cast.get(agent)?.cwd ?? home, { from: 'cwd' }],
    ...knownSessions(
      [...cast].map(([name, { session }]) => [name, session]),
      agent,
    ),
  ]
  const script = toScript(takes, { session: cast.get(agent)?.session, known, redactor })
  await saveScript(file, script, { keepPrevious: verdict === 'unknown' })
  return `recorded ${shown}`
}
