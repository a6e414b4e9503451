import { basename, join } from 'node:path'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import type { Env } from '../../sandbox/env.ts'
import { openTroupe, type TracedTroupe } from '../open-troupe.ts'
import { copySubject, withhold } from './copy.ts'
import type { Delivery } from './delivery.ts'
import { exercise } from './exercise.ts'
import { findLeftOut, findMisplaced } from './inspect.ts'
import { type Finding, judge, notChecked } from './judge.ts'
import type { FoundFault, HostResult, PartResult } from './report.ts'
import { hostOptions, type Part, readSubject, type Subject } from './subjects.ts'
import { contextOf } from './tool-calls.ts'
import { createWording } from './wording.ts'

export const DEADLINES = { timeout: 60_000, bootTimeout: 90_000 }
const CHARACTERS_PER_TOKEN = 4
const AS_WORKER = 'The host runs it only as a worker.'

export interface Setting {
  /** The folder at which the result's paths start. */
  dir: string
  /** Without this the subject is checked where it is. */
  delivery?: Delivery
  /** The host's first request when it has no plugin. */
  baseline: LlmRequest
  /** The host's options, apart from the one that takes the subject. */
  options?: object
  env?: Env
}

interface Round {
  results: (PartResult & { hasFailed?: boolean })[]
  faults: FoundFault[]
  request?: LlmRequest
  isCutShort: boolean
}

/** A hook or a server that fails can end the session. The other parts are then checked in another round, without it. */
export async function checkSubject(subject: Subject, setting: Setting): Promise<HostResult> {
  const settled = new Map<number, PartResult>()
  const faults = new Map<string, FoundFault>()
  let round: Round
  let before: number
  do {
    before = settled.size
    round = await runRound(subject, setting, settled)
    for (const fault of round.faults) if (!faults.has(keyOf(fault))) faults.set(keyOf(fault), fault)
    for (const [index, result] of round.results.entries())
      if (result.hasFailed && (result.kind === 'hooks' || result.kind === 'mcpServers')) settled.set(index, result)
  } while (round.isCutShort && settled.size > before && setting.delivery && subject.option === 'plugins')

  const left = [...round.results.entries()].filter(([, { reason }]) => reason === AS_WORKER)
  // Hooks get a round of their own. The context that one puts before a prompt would keep that from being a command.
  for (const group of Map.groupBy(left, ([, { kind }]) => kind === 'hooks').values()) {
    const chosen = group.map(([index]) => index)
    const others = new Map([...round.results.entries()].filter(([index]) => !chosen.includes(index)))
    const again = await runRound(subject, setting, others, true)
    for (const fault of again.faults) if (!faults.has(keyOf(fault))) faults.set(keyOf(fault), fault)
    for (const index of chosen) settled.set(index, again.results[index] as PartResult)
  }

  const { request } = round
  const { baseline } = setting
  const added = request && contextOf(request).length - contextOf(baseline).length
  return {
    plugin: subject.name,
    host: subject.host.program.name,
    parts: round.results.map((result, index) => ({ ...(settled.get(index) ?? result), hasFailed: undefined })),
    faults: [...faults.values()],
    tools: request?.tools.flatMap(({ name }) => (baseline.tools.some((tool) => tool.name === name) ? [] : name)) ?? [],
    tokens: added && Math.max(0, Math.round(added / CHARACTERS_PER_TOKEN)),
  }
}

function keyOf({ file, text }: FoundFault): string {
  return `${file}\n${text}`
}

async function runRound(
  subject: Subject,
  setting: Setting,
  settled: ReadonlyMap<number, unknown>,
  isWorker = false,
): Promise<Round> {
  const title = `check ${subject.name} on ${subject.host.program.name}`
  const id = `${subject.path} ${subject.option} ${title} ${[...settled.keys()]} ${isWorker}`
  const troupe = await openTroupe(DEADLINES, { title, id, root: process.cwd() })
  // All that the troupe would throw at its end has been judged from its events.
  const round = await examine(troupe, subject, setting, settled, isWorker).finally(() =>
    troupe.finish('skipped').catch(() => {}),
  )
  const trace = troupe.endTrace(round.faults.length > 0 ? 'failed' : 'passed')?.dir
  return { ...round, faults: round.faults.map((fault) => ({ ...fault, trace })) }
}

async function examine(
  troupe: TracedTroupe,
  subject: Subject,
  { dir, delivery, options, env }: Setting,
  settled: ReadonlyMap<number, unknown>,
  isWorker: boolean,
): Promise<Round> {
  const root = delivery ? join(troupe.home, 'plugins', basename(subject.path)) : subject.path
  if (delivery) copySubject(subject, delivery, root)
  const { parts, faults: unreadable, manifest = root } = readSubject(subject, root)
  const known = new Map<Part, Finding>()
  for (const [index, part] of parts.entries()) {
    const needsWorker = delivery !== undefined && !part.fault && (subject.host.asWorker?.isNeededFor(part) ?? false)
    const isForOtherRound = needsWorker !== isWorker
    const reason =
      whyWithheld(part) ??
      (settled.has(index) ? 'Another round has checked it.' : isForOtherRound ? AS_WORKER : undefined)
    const lost = delivery && findLeftOut(part, subject, root, delivery)
    if (reason && delivery && (part.kind === 'hooks' || part.kind === 'mcpServers')) withhold(part)
    if (reason || lost) known.set(part, reason ? notChecked(reason) : { status: 'fault', text: lost })
  }
  const running = parts.filter((part) => known.get(part)?.status !== 'not checked')
  const host = await subject.host.create(undefined, { ...options, ...hostOptions(subject, root) })
  const observed = await exercise(troupe, host, running, {
    env,
    args: isWorker ? subject.host.asWorker?.args : undefined,
  })
  const judged = judge({ ...observed, subject, root, manifest, parts: running, events: troupe.events })

  // A file that the host has dropped needs no round as a worker.
  for (const { file, text } of judged.faults)
    for (const part of parts.filter((each) => each.file === file && /\.(md|toml)$/.test(file)))
      known.set(part, { status: 'fault', text })

  const { fileOf, tell } = createWording(troupe, { dir, subject, root, delivery })
  const findings = parts.map((part) => ({ part, ...judged.findings.get(part), ...known.get(part) }))
  const told = [
    ...findings.flatMap(({ part: { file }, status, text = '' }) =>
      status === 'fault' && !judged.faults.some((each) => each.text === text) ? { file, text } : [],
    ),
    ...judged.faults,
  ]
  const untold = unreadable.filter(({ text }) => !isWorker && !told.some((fault) => fault.text.includes(text)))
  const faults = [...told, ...untold, ...findMisplaced(subject, root, parts)].map(({ file, text }) => ({
    file: fileOf(file),
    text: tell(text),
  }))
  troupe.noteFailures(faults.map(({ file, text }) => new Error(`${file}: ${text}`)))
  const results = findings.map(
    ({ part: { kind, name, matcher, file }, status = 'not checked', text = '', hasFailed }) => {
      const reason = status === 'not checked' ? tell(text) : undefined
      return { kind, name, matcher, file: fileOf(file), status, reason, hasFailed }
    },
  )
  return { results, faults, request: observed.first?.requests[0], isCutShort: observed.failure !== undefined }
}

/** These would reach a real service, call an MCP tool, or ask the mock for a decision. */
function whyWithheld({ kind, fields }: Part): string | undefined {
  if (kind === 'mcpServers' && !fields.command && (fields.url ?? fields.httpUrl)) return 'It is a remote server.'
  if (kind === 'hooks' && ['http', 'prompt', 'agent', 'mcp_tool'].includes(String(fields.type)))
    return `It is a hook of the type ${fields.type}.`
  return undefined
}
