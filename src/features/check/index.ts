// `troupe check`: runs what a folder ships on each real host, with no test.
import { rmdir } from 'node:fs/promises'
import { relative } from 'node:path'
import type { LlmRequest } from '../../../mock-llm/index.ts'
import { messageOf } from '../../base/values.ts'
import type { KnownHost } from '../../hosts/known-host.ts'
import type { Env } from '../../sandbox/env.ts'
import { createTroupe } from '../open-troupe.ts'
import { checkSubject, DEADLINES } from './check-subject.ts'
import { type Delivery, findDelivery } from './delivery.ts'
import { exercise } from './exercise.ts'
import { installMarketplace } from './marketplace.ts'
import type { FoundFault, HostResult, PartResult } from './report.ts'
import { isPackage, type Part, readSubject, type Subject, slowerMode } from './subjects.ts'

export interface CheckOptions {
  /** Makes sure that the host is installed. */
  prepare?(host: KnownHost): Promise<unknown>
  onStart?(subject: Subject): void
  /** Checks each subject where it is, and not a copy of what its users get. */
  inPlace?: boolean
  env?: Env
}

/** Checks one subject at a time, because a hook's timeout runs out sooner on a busy machine. */
export async function checkSubjects(
  dir: string,
  subjects: readonly Subject[],
  { prepare, onStart, inPlace, env }: CheckOptions,
): Promise<HostResult[]> {
  const deliveries = new Map<string, Delivery>()
  const baselines = new Map<string, LlmRequest | string>()
  const results: HostResult[] = []
  for (const subject of subjects) {
    const { host } = subject
    onStart?.(subject)
    const [folder, key] = isPackage(subject) ? [subject.path, `package ${subject.path}`] : [dir, dir]
    const delivery = inPlace ? undefined : (deliveries.get(key) ?? (await findDelivery(folder, isPackage(subject))))
    if (delivery) deliveries.set(key, delivery)
    const options = optionsOf(subject, inPlace)
    const variant = JSON.stringify([host.program.name, options])
    const baseline = baselines.get(variant) ?? (await runAlone(host, options, prepare).catch(messageOf))
    baselines.set(variant, baseline)
    if (typeof baseline === 'string') {
      const parts = readSubject(subject, subject.path).parts.map((part) => skip(part, dir, 'The host does not work.'))
      results.push({ plugin: subject.name, host: host.program.name, parts, faults: [], tools: [], error: baseline })
      continue
    }
    const result = await checkSubject(subject, { dir, delivery, baseline, options, env })
    const listed = subjects.filter((each) => each.host === host && each.listing)
    if (delivery && listed[0] === subject) result.faults.unshift(...(await installMarketplace(listed, delivery)))
    results.push(delivery ? addLeftOut(result, subject, dir, delivery) : result)
  }
  // It is empty unless a trace was kept.
  await rmdir('test-results').catch(() => {})
  return results
}

// In place, no part can be kept back for a round as a worker.
function optionsOf(subject: Subject, inPlace = false): object | undefined {
  const { parts } = readSubject(subject, subject.path)
  return (inPlace && slowerMode(subject.host, parts)) || subject.host.optionsFor?.(parts)
}

/** Shows that the host works here, so that whatever fails later is the plugin's doing. */
async function runAlone(
  host: KnownHost,
  options: object | undefined,
  prepare: CheckOptions['prepare'],
): Promise<LlmRequest> {
  await prepare?.(host)
  await using troupe = await createTroupe(DEADLINES)
  const { first, failure } = await exercise(troupe, await host.create(undefined, options), [])
  if (failure !== undefined) throw new Error(failure)
  return first?.requests[0] as LlmRequest
}

/** An author may keep a part to themselves, but users need the manifest and the marketplace. */
function addLeftOut(result: HostResult, subject: Subject, dir: string, delivery: Delivery): HostResult {
  const { parts, manifest } = readSubject(subject, subject.path)
  const faults = [manifest, subject.listing?.file].flatMap((path): FoundFault[] => {
    const file = path && delivery.leavesOut(path) && relative(dir, path)
    return file ? [{ file, text: delivery.explain(file) }] : []
  })
  const skipped = parts
    .filter(({ kind, file }) => kind !== 'code' && subject.option !== 'mcpServers' && delivery.leavesOut(file))
    .map((part) => skip(part, dir, delivery.explain('it')))
  return { ...result, parts: [...result.parts, ...skipped], faults: [...faults, ...result.faults] }
}

function skip({ kind, name, matcher, file }: Part, dir: string, reason: string): PartResult {
  return { kind, name, matcher, file: relative(dir, file), status: 'not checked', reason }
}
