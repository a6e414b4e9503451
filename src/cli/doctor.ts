import { text } from '../../mock-llm/index.ts'
import { createTroupe } from '../driver/troupe.ts'
import { formatDuration } from '../events/format.ts'
import { now } from '../events/timeline.ts'
import { cacheDir, locate, pinnedVersion } from '../hosts/program.ts'
import { findHosts, HOST_NAMES, type KnownHost } from './hosts.ts'

type Health = 'works' | 'missing' | 'broken'

/** Resolves with whether all is well: each named host works or, with no names, one does and none is broken. */
export async function doctor(names: readonly string[]): Promise<boolean> {
  const hosts = findHosts(names.length > 0 ? names : HOST_NAMES)
  console.log(`Node ${process.versions.node} on ${process.platform} ${process.arch}\nCache: ${cacheDir()}`)
  const results: Health[] = []
  for (const host of hosts) results.push(await examine(host))
  if (names.length > 0) return results.every((health) => health === 'works')
  return results.includes('works') && !results.includes('broken')
}

async function examine(known: KnownHost): Promise<Health> {
  const { program } = known
  const say = (label: string, value: string): void =>
    console.log(`  ${label.padEnd(9)}${value.replaceAll('\n', `\n${' '.repeat(11)}`)}`)
  console.log(`\n${program.name}`)
  let health: Health = 'missing'
  try {
    const { path, source, version = 'unknown' } = locate(program)
    health = 'broken'
    const pinned = pinnedVersion(program)
    say('found', `${path} (${source})`)
    say('version', version === pinned ? `${version} (the pinned one)` : `${version} (tested with ${pinned})`)
    say('boots', `yes, and answered a prompt after ${formatDuration(await tryTurn(known))}`)
    return 'works'
  } catch (error) {
    say(health === 'missing' ? 'found' : 'boots', `no: ${(error as Error).message}`)
    return health
  }
}

async function tryTurn({ create }: KnownHost): Promise<number> {
  const started = now()
  const troupe = await createTroupe()
  try {
    const { doctor } = await troupe.spawn({
      doctor: { host: await create(), script: [text('fine')], allowUnusedSteps: true },
    })
    const turn = await doctor.prompt('How are you?')
    if (turn.text !== 'fine') throw new Error(`It logged ${JSON.stringify(turn.text)} for the model's "fine".`)
    return now() - started
  } finally {
    await troupe.close()
  }
}
