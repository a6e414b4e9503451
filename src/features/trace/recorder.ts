import { toRecord } from '../../core/records.ts'
import { isBackground } from '../../events/fields.ts'
import type { Timeline } from '../../events/timeline.ts'
import type { TraceRecord } from './format.ts'
import { createRequestStore } from './requests.ts'
import { sourceReader } from './source.ts'
import type { TraceWriter } from './writer.ts'

// A child that floods its output must not fill the disk, or crowd out the others.
const BACKGROUND_LIMIT = { records: 50_000, characters: 16 * 1024 * 1024 }
const LIMIT_NOTICE = { type: 'output', stream: 'stderr', text: '[the trace has no more of this output]' } as const

/** Writes each new entry of the timeline to a trace. */
export function recordTimeline(timeline: Timeline, writer: TraceWriter, root: string): void {
  const readSource = sourceReader(root)
  const agents = new Map<string | undefined, ReturnType<typeof newAgent>>()
  timeline.subscribeToEntries((entry) => {
    const agent = agents.get(entry.fact.agent) ?? newAgent()
    agents.set(entry.fact.agent, agent)
    if (agent.isCut && isBackground(entry.fact)) return
    const record = toRecord(entry, writer.started)
    if (record.type === 'llm.request') writer.write({ ...record, request: agent.storeRequest(record.request) })
    else if (record.type === 'call.start')
      writer.write({ ...record, stack: undefined, source: readSource(record.stack, 0) })
    else if (record.type === 'failure') writer.write({ ...record, source: readSource(ownFrames(record), 3) })
    else if (!isBackground(record)) writer.write(record)
    else {
      agent.isCut = agent.records++ >= BACKGROUND_LIMIT.records || agent.characters >= BACKGROUND_LIMIT.characters
      const { seq, t } = record
      const line = agent.isCut ? ({ seq, t, agent: record.agent, ...LIMIT_NOTICE } as TraceRecord) : record
      agent.characters += writer.write(line)
    }
  })
}

function newAgent() {
  return { storeRequest: createRequestStore(), records: 0, characters: 0, isCut: false }
}

// A stack begins with the message, and that may quote the stack of another process.
function ownFrames({ text, stack }: { text: string; stack?: string }): string | undefined {
  const quoted = new Set(text.split('\n'))
  const own = stack?.split('\n').filter((line) => !quoted.has(line))
  return own?.join('\n')
}
