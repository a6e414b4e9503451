// Turns what an exercise has shown into a result for each part.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { TroupeEvent } from '../../events/types.ts'
import type { Fault } from '../../hosts/folder.ts'
import { findExcuse } from './excuses.ts'
import { type Attempt, isLoaded, type Observed } from './exercise.ts'
import { hooksBehind, isToolHook } from './hook-matchers.ts'
import { whyDead } from './inspect.ts'
import type { Status } from './report.ts'
import type { Part, Subject } from './subjects.ts'
import { contextOf } from './tool-calls.ts'

/** `text` is the fault, or the reason why the part was not checked. */
export type Finding = { status: Status; text?: string; hasFailed?: boolean }

export interface Evidence extends Observed {
  subject: Subject
  root: string
  /** The file to name for a fault that belongs to no part. */
  manifest: string
  parts: readonly Part[]
  events: readonly TroupeEvent[]
}

const OK: Finding = { status: 'ok' }
const fault = (text: string): Finding => ({ status: 'fault', text })
export const notChecked = (text: string): Finding => ({ status: 'not checked', text })

export function judge(evidence: Evidence): { findings: Map<Part, Finding>; faults: Fault[] } {
  const { subject, parts, manifest } = evidence
  const findings = new Map<Part, Finding>()
  const faults: Fault[] = []
  let excuse: string | undefined
  for (const { text, file, blamed } of listFailures(evidence)) {
    const reason = findExcuse(text, subject)
    excuse ??= reason
    // The first failure of a part explains its later ones.
    for (const part of blamed.filter((each) => !findings.has(each) || (each.kind === 'code' && !reason)))
      findings.set(part, { ...(reason ? notChecked(reason) : fault(text)), hasFailed: true })
    if (!reason && blamed.every(({ kind }) => kind === 'code'))
      faults.push({ file: file ?? findNamedFile(text, evidence.root) ?? blamed[0]?.file ?? manifest, text })
  }
  for (const part of parts) if (!findings.has(part)) findings.set(part, judgePart(part, evidence, excuse))
  return { findings, faults }
}

function findNamedFile(text: string, root: string): string | undefined {
  const named = text
    .split(`${root}/`)
    .slice(1)
    .map((rest) => join(root, /^[\w@./-]*\w/.exec(rest)?.[0] ?? ''))
  return named.find((file) => /\.\w+$/.test(file) && !file.includes('node_modules', root.length) && existsSync(file))
}

interface Failure {
  text: string
  file?: string
  blamed: Part[]
}

function listFailures(evidence: Evidence): Failure[] {
  const { events, parts, first, failure } = evidence
  const errors = events.filter((event) => event.type === 'error')
  const hasPassed = (hook: Part): boolean =>
    events.some((event) => event.type === 'hook' && event.outcome === 'ok' && hooksBehind(parts, event).includes(hook))
  const failures = errors
    .map((error): Failure => ({ ...error, blamed: blame(error, evidence) }))
    // A hook that was quick enough at another time has met a busy machine.
    .filter(({ text, blamed }) => !(/^The \w+ hook .* timed out after/.test(text) && blamed.some(hasPassed)))
  if (first?.isEndless) {
    const blocks = first.events.filter((event) => event.type === 'hook' && event.outcome === 'blocked')
    const last = blocks.at(-1) as TroupeEvent<'hook'> | undefined
    const text = last
      ? `Its ${last.name} hook never lets a turn end. It has to give way once its input has \`stop_hook_active\`.`
      : 'It never lets a turn end.'
    return [...failures, { text, blamed: last ? hooksBehind(parts, last) : codeOf(parts) }]
  }
  if (failure === undefined) return failures
  const servers = serversIn(failure, parts)
  // One failure tells of every server that did not start. What excuses one must not excuse the others.
  const ofEach = failure
    .split(/^(?=The MCP server )/m)
    .map((text) => ({ text: text.trim(), blamed: serversIn(text, parts) }))
    .filter(({ blamed }) => blamed.length > 0)
  if (ofEach.length > 1) return [...failures, ...ofEach]
  // A hook that has failed or blocked is why the prompt got no further.
  const stoppers = first?.events.filter((event) => event.type === 'hook' && event.outcome && event.outcome !== 'ok')
  if (servers.length === 0 && stoppers?.length && first?.requests.length === 0) return failures
  return [...failures, { text: failure, blamed: servers.length > 0 ? servers : codeOf(parts) }]
}

function blame(error: TroupeEvent<'error'>, { parts, events, loaded }: Evidence): Part[] {
  const { source, text, file, seq } = error
  if (source === 'mcp') return serversIn(text, parts)
  if (file !== undefined) {
    const inFile = parts.filter((part) => part.file === file)
    return inFile.filter((part) => /\.(md|toml)$/.test(file) || !isLoaded(part, loaded))
  }
  const runs = events.filter(
    (event): event is TroupeEvent<'hook'> =>
      event.type === 'hook' && event.seq < seq && text.startsWith(`The ${event.name} hook`),
  )
  const isQuoted = ({ command, stdout, stderr }: TroupeEvent<'hook'>): boolean =>
    [command, stdout?.trim(), stderr?.trim()].some((each) => each && text.includes(each.slice(0, 1000)))
  const run = runs.findLast(isQuoted) ?? runs.at(-1)
  return run ? hooksBehind(parts, run) : codeOf(parts)
}

function serversIn(text: string, parts: readonly Part[]): Part[] {
  const isNamed = ({ name }: Part): boolean =>
    new RegExp(`(MCP server |plugin:[^:]+:|^ *|mcp_\\S*_|mcp_)${name.replace(/\W/g, '.')}(:| |_)`, 'm').test(text)
  return /mcp/i.test(text) ? parts.filter((part) => part.kind === 'mcpServers' && isNamed(part)) : []
}

function codeOf(parts: readonly Part[]): Part[] {
  return parts.filter(({ kind }) => kind === 'code')
}

function judgePart(part: Part, evidence: Evidence, excuse?: string): Finding {
  const { first, failure, uses } = evidence
  if (part.fault) return fault(part.fault)
  const twin = evidence.parts.find(({ kind, name }) => kind === part.kind && name === part.name)
  if (part.kind !== 'hooks' && twin && twin.file !== part.file) return fault(`${twin.file} has the same name.`)
  const cutShort = notChecked(excuse ?? 'An earlier failure ended the session.')
  if (part.kind === 'hooks' && !isLoaded(part, evidence.loaded)) return notChecked('It is for another host.')
  if (part.kind === 'hooks') return judgeHook(part, evidence) ?? (failure ? cutShort : notChecked(whyNotFired(part)))
  if (!first?.requests[0]) return cutShort
  if (part.kind === 'code') return failure ? cutShort : OK
  if (!isLoaded(part, evidence.loaded)) return fault(`The host has not loaded '${part.name}'.`)
  if (part.kind === 'mcpServers') return judgeServer(part, evidence)
  const use = uses.get(part)
  if (!use) return cutShort
  if (isForModel(part) && !contextOf(first.requests[0]).toLowerCase().includes(part.name.toLowerCase()))
    return fault(`The host has loaded '${part.name}', but does not tell its model of it.`)
  return part.kind === 'subagents' ? judgeSubagent(part, use) : judgeInvocation(part, use, evidence)
}

function judgeHook(hook: Part, { events, parts, root, first }: Evidence): Finding | undefined {
  const runs = events.filter((event) => event.type === 'hook' && hooksBehind(parts, event).includes(hook))
  const isBlock = (run: TroupeEvent): boolean => run.type === 'hook' && run.outcome === 'blocked'
  if (first?.requests.length === 0 && runs.some(isBlock))
    return { ...notChecked('It blocked a harmless prompt.'), hasFailed: true }
  if (runs.some((run) => run.type === 'hook' && run.outcome !== 'failed')) return OK
  const dead = whyDead(hook, root, first?.requests[0]?.tools ?? [])
  return dead === undefined ? undefined : { ...fault(dead), hasFailed: true }
}

function whyNotFired(hook: Part): string {
  return isToolHook(hook) ? 'No harmless tool call makes it fire.' : 'Nothing in a plain session makes it fire.'
}

function judgeServer({ name }: Part, { events }: Evidence): Finding {
  const answered = events.some((event) => event.type === 'mcp.answer' && event.server.endsWith(name) && event.result)
  return answered ? OK : notChecked('The host did not start it.')
}

function isForModel({ kind, fields, file }: Part): boolean {
  if (kind !== 'skills') return kind === 'subagents'
  const policy = join(dirname(file), 'agents', 'openai.yaml')
  if (existsSync(policy) && /allow_implicit_invocation: *false/.test(readFileSync(policy, 'utf8'))) return false
  return String(fields['disable-model-invocation']) !== 'true' && fields.paths === undefined
}

function judgeSubagent({ name, fields }: Part, { subagentRequests: [request], events, error }: Attempt): Finding {
  const result = events.findLast((event) => event.type === 'tool.result')
  if (!request) {
    const wasBlocked = events.some((event) => event.type === 'hook' && event.outcome !== 'ok')
    if (!result || wasBlocked || /denied/i.test(result.text))
      return notChecked(error ?? 'The model could not start it.')
    return fault(`The subagent '${name}' does not start: ${result.text}`)
  }
  const misnamed = Object.keys(fields).find((key) => /^allowed[-_]?tools$/i.test(key))
  if (misnamed && fields.tools === undefined)
    return fault(`The subagent '${name}' gets every tool, because the host reads \`tools\` and not \`${misnamed}\`.`)
  return OK
}

function judgeInvocation(
  part: Part,
  { error, events, requests, isEndless }: Attempt,
  { subject, root }: Evidence,
): Finding {
  const refusal = events.findLast(
    (event) => event.type === 'tool.result' && event.isError,
  ) as TroupeEvent<'tool.result'>
  const problem = isEndless ? undefined : (error ?? refusal?.text)
  if (problem === undefined) return requests.length > 0 ? OK : notChecked('It did not reach the model.')
  if (events.some((event) => event.type === 'hook' && event.outcome !== 'ok')) return notChecked('A hook stopped it.')
  if (/does not support invoke|Give one of those names/.test(problem))
    return notChecked('It cannot be invoked by its name.')
  // A host that starts anew for each prompt puts the context of such a hook before the command.
  const hasStartContext = events.some((event) => event.type === 'hook' && event.name === 'SessionStart' && event.stdout)
  if (hasStartContext && problem.includes('as plain text')) return notChecked('A SessionStart hook put text before it.')
  const excuse = findExcuse(problem, subject)
  if (excuse) return notChecked(excuse)
  if (/permission|not allowed|approval|[Ss]yntax error|unexpected EOF/.test(problem) || lacksFile(problem, root))
    return fault(problem)
  const shell = readFileSync(part.file, 'utf8').match(/!`[^`]*`|!\{.*\}|```![^`]*/g) ?? []
  if (shell.some((line) => /\$ARGUMENTS|\$\d|\{\{args\}\}/.test(line))) return notChecked('It needs an argument.')
  // The scratch repository lacks much that a real project has, so only the failure of a plugin's own script counts.
  const isOthers = shell.length > 0 && !shell.some((line) => /PLUGIN_ROOT|SKILL_DIR|extensionPath/.test(line))
  return isOthers ? notChecked(`Its shell command failed in the scratch repository: ${problem}`) : fault(problem)
}

function lacksFile(problem: string, root: string): boolean {
  return problem.includes(root) && /no such file|not found|cannot find module|can't open/i.test(problem)
}
