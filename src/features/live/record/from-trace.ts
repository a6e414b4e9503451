import type { RealModel } from '../../../../mock-llm/internal.ts'
import { Redactor } from '../../../sandbox/redact.ts'
import type { Trace, TraceRecord } from '../../trace/format.ts'
import { requestReader } from '../../trace/requests.ts'
import { oneLine } from '../../trace/summary.ts'
import { providerOf } from '../endpoint.ts'
import type { KnownValues } from './placeholder-writer.ts'
import { requestsToReplay } from './requests.ts'
import { knownSessions, type ScriptFile, toScript } from './script.ts'

/** The replies that an agent got in a trace, live or scripted. The agent may be left out if only one got any. */
export function traceToScript({ records }: Pick<Trace, 'records'>, name?: string): ScriptFile {
  const askers = [...new Set(records.flatMap((record) => (record.type === 'llm.request' ? record.agent : [])))]
  const agent = name ?? (askers.length === 1 ? askers[0] : undefined)
  if (agent === undefined || !askers.includes(agent)) {
    const fix = `Give --agent one of those that made model requests: ${askers.join(', ')}.`
    throw new Error(askers.length === 0 ? 'This trace has no model request to make a script of.' : oneLine(fix, 1000))
  }

  const read = requestReader(records)
  const requests = requestsToReplay(records, agent, read)
  const sessions = mainSessions(records)
  // A trace has these in place of paths. Alone, <project> is more likely a tag that the model wrote.
  const known: KnownValues = [
    ['<home>', { from: 'home' }],
    ['<project>', { from: 'project' }, '[/\\\\]'],
    ...knownSessions(sessions, agent),
  ]
  const live = requests.find(({ outcome }) => outcome?.live)
  const asked = records.find(
    (record) => record.type === 'llm.request' && record.agent === agent && record.index === live?.index,
  )
  const model = asked?.type === 'llm.request' ? modelNamed(asked.request.model) : undefined
  return toScript(requests, { session: sessions.get(agent), model, known, redactor: new Redactor({}) })
}

/** A trace does not name the provider, so it is told from the model that the host asked for. */
function modelNamed(id: string): RealModel | undefined {
  const provider = id.includes('/') ? 'openrouter' : providerOf({ model: id })
  return provider && { id, provider }
}

/** A trace does not name them, but a child session starts from a turn of the main one. */
function mainSessions(records: readonly TraceRecord[]): Map<string, string> {
  const sessions = new Map<string, string>()
  for (const record of records) {
    if ('session' in record && record.session && !sessions.has(record.agent)) sessions.set(record.agent, record.session)
  }
  return sessions
}
