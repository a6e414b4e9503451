import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { shorten } from '../../../base/format.ts'
import { parseJsonLine } from '../../../base/json-lines.ts'
import type { AgentContext, Connection, LaunchContext, LoggedEvent, WorkerCommand } from '../../../core/host.ts'
import { formatFailure } from '../../../events/evidence.ts'
import type { EventInit, McpResult } from '../../../events/types.ts'
import type { ToolResult } from '../../../scenario/protocol.ts'
import type { McpLink } from './link.ts'
import type { HostCall } from './pair-results.ts'
import type { McpClientTraits } from './traits.ts'

/** How the hosts word it when they cannot use an answer, and when they no longer wanted one. */
const REJECTED = /invalid|validat|schema|malformed|unexpected|pars(e|ing)|exceed|too (large|long)|-32(60|70)\d/i
const CALL_FAILED = /tool call failed for|Invalid result for tools\/call|does not match the tool's output schema/
const GIVEN_UP = /denied|interrupt|abort|cancel|timed out/i

type CallTool = NonNullable<Connection['callTool']>

/** An `emit` that puts the server's answer into each `tool.result` that has one, and keeps it for the session log. */
export function emitWithAnswers(context: LaunchContext, link: McpLink): LaunchContext['emit'] {
  const answerOf = followCalls(link)
  return (event) => {
    // What a server did comes before what the host made of it.
    link.catchUp()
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

/** The same for a worker, whose events come from its log or its model traffic. */
export function answersOfWorker(command: WorkerCommand, link: McpLink): Pick<WorkerCommand, 'editEvent' | 'readLog'> {
  const { readLog, editEvent = (event) => event } = command
  const answerOf = followCalls(link)
  const answers = new Map<string, McpResult>()
  return {
    editEvent(event) {
      link.catchUp()
      const mcp = answerOf(event)
      if (mcp) answers.set(keyOf(event), mcp)
      return editEvent(withAnswer(event, mcp))
    },
    readLog:
      readLog &&
      (async (session) => (await readLog(session)).map((event) => withAnswer(event, answers.get(keyOf(event))))),
  }
}

/** A `callTool` whose result has the server's answer. */
export function callWithAnswers(callTool: CallTool, link: McpLink): CallTool {
  return async (name, args) => {
    link.catchUp()
    if (!link.hasServers) return callTool(name, args)
    const call = link.pairing.open({ name, args })
    const result = await callTool(name, args).catch((error) => {
      link.pairing.close(call, '')
      throw error
    })
    const mcp = answerFor(link, call, result)
    if (!mcp) return result
    // Not enumerable, so that toEqual({ text, isError }) holds for the result of any tool.
    return Object.defineProperty({ ...result, details: mcp.structuredContent }, 'mcp', { value: mcp })
  }
}

/** Takes each event of a launch in order, and gives the server's answer for a `tool.result`. */
function followCalls(link: McpLink): (event: EventInit) => McpResult | undefined {
  const calls = new Map<string, HostCall>()
  return (event) => {
    if (!link.hasServers || (event.type !== 'tool.call' && event.type !== 'tool.result')) return undefined
    const id = `${event.session}/${event.callId}`
    if (event.type === 'tool.call') return void calls.set(id, link.pairing.open({ name: event.name, args: event.args }))
    const call = calls.get(id)
    calls.delete(id)
    return call && answerFor(link, call, event)
  }
}

/** The server's answer that belongs to a host's result. It is an error if the host has thrown a good one away. */
function answerFor(link: McpLink, call: HostCall, { text, isError }: ToolResult): McpResult | undefined {
  const { server, tool, result } = link.pairing.close(call, text) ?? {}
  if (!result || result.isError || !isThrownAway(result, { text, isError }, link.traits)) return result
  const { content, structuredContent } = result
  link.report(
    formatFailure(`The MCP server ${server?.name} answered a call of ${tool}, but the host threw the answer away.`, [
      ['The host said', text.slice(0, 1000).split('\n')],
      ['The answer', [shorten(JSON.stringify({ structuredContent, content }))]],
    ]),
  )
  return result
}

function isThrownAway(answer: McpResult, { text, isError }: ToolResult, { hasPlugins }: McpClientTraits): boolean {
  // Some wire formats have no mark for an error, and a worker without a log has nothing else.
  if (!isError) return CALL_FAILED.test(text) && !CALL_FAILED.test(JSON.stringify(answer))
  return REJECTED.test(text) || !(hasPlugins || GIVEN_UP.test(text))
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
