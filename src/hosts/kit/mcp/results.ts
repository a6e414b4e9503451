import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseJsonLine } from '../../../base/json-lines.ts'
import type { AgentContext, Connection, LaunchContext, LoggedEvent } from '../../../core/host.ts'
import type { EventInit, McpResult } from '../../../events/types.ts'
import type { HostCall, ResultPairing } from './pair-results.ts'

type CallTool = NonNullable<Connection['callTool']>

/** An `emit` that puts the server's answer into each `tool.result` that has one, and keeps it for the session log. */
export function emitWithAnswers(context: LaunchContext, pairing: ResultPairing): LaunchContext['emit'] {
  const answerOf = followCalls(pairing)
  return (event) => {
    const mcp = answerOf(event)
    if (mcp) appendFileSync(answersFile(context), `${JSON.stringify({ key: keyOf(event), mcp })}\n`)
    context.emit(withAnswer(event, mcp))
  }
}

/** Gives the results of a host's own log the answers that their live events had. */
export function addKeptAnswers(context: AgentContext, log: LoggedEvent[]): LoggedEvent[] {
  if (!existsSync(answersFile(context))) return log
  const lines = readFileSync(answersFile(context), 'utf8').split('\n')
  const kept = lines.flatMap((line) => parseJsonLine<{ key: string; mcp: McpResult }>(line) ?? [])
  const byKey = Map.groupBy(kept, ({ key }) => key)
  return log.map((event) => withAnswer(event, byKey.get(keyOf(event))?.shift()?.mcp))
}

/** For a worker, whose log is read again and again as it grows. */
export function answerLog(pairing: ResultPairing): (log: LoggedEvent[]) => LoggedEvent[] {
  const answerOf = followCalls(pairing)
  const seen = new Map<string, McpResult | undefined>()
  return (log) =>
    log.map((event) => {
      const key = keyOf(event)
      if (!seen.has(key)) seen.set(key, answerOf(event))
      return withAnswer(event, seen.get(key))
    })
}

/** A `callTool` whose result has the server's answer. */
export function callWithAnswers(callTool: CallTool, pairing: ResultPairing): CallTool {
  return async (name, args) => {
    const call = pairing.open({ name, args })
    const result = await callTool(name, args).catch((error) => {
      pairing.close(call, '')
      throw error
    })
    const mcp = pairing.close(call, result.text)
    if (!mcp) return result
    // Not enumerable, so that toEqual({ text, isError }) holds for the result of any tool.
    return Object.defineProperty({ ...result, details: mcp.structuredContent }, 'mcp', { value: mcp })
  }
}

/** Takes each event of a launch in order, and gives the server's answer for a `tool.result`. */
function followCalls(pairing: ResultPairing): (event: EventInit) => McpResult | undefined {
  const calls = new Map<string, HostCall>()
  return (event) => {
    if (event.type !== 'tool.call' && event.type !== 'tool.result') return undefined
    const id = `${event.session}/${event.callId}`
    if (event.type === 'tool.call') return void calls.set(id, pairing.open({ name: event.name, args: event.args }))
    const call = calls.get(id)
    calls.delete(id)
    return call && pairing.close(call, event.text)
  }
}

function withAnswer<Event extends EventInit>(event: Event, mcp?: McpResult): Event {
  return mcp ? { ...event, mcp, details: mcp.structuredContent } : event
}

function keyOf({ type, session, callId }: EventInit & { callId?: string }): string {
  return `${type} ${session}/${callId}`
}

function answersFile({ dir }: AgentContext): string {
  return join(dir, 'mcp-answers.jsonl')
}
