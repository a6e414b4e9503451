import { existsSync } from 'node:fs'
import { text } from '../../mock-llm/index.ts'
import { now } from '../base/clock.ts'
import { formatDuration } from '../base/format.ts'
import { messageOf } from '../base/values.ts'
import { describeInForce } from '../features/confinement/describe.ts'
import { createTroupe } from '../features/open-troupe.ts'
import { CACHE, cacheDir, checkInstall, installDir, locate, pinnedVersion, specOf } from '../hosts/install/program.ts'
import { RELEASE_VARIABLE } from '../hosts/install/release.ts'
import { compileCacheDir, NO_TUNING } from '../hosts/kit/tuning/compile-cache.ts'
import type { KnownHost } from '../hosts/known-host.ts'
import { findReleases, HOST_NAMES } from '../hosts/list.ts'
import { inForceIn } from '../sandbox/confine/confinement.ts'

type Health = 'works' | 'missing' | 'broken'

/** Resolves with whether all is well: each named host works or, with no names, one does and none is broken. */
export async function doctor(names: readonly string[]): Promise<boolean> {
  const hosts = findReleases(names.length > 0 ? names : HOST_NAMES)
  console.log(`Node ${process.versions.node} on ${process.platform} ${process.arch}\nCache: ${cacheDir()}`)
  console.log(`Confinement: ${await findConfinement().catch(messageOf)}`)
  const results: Health[] = []
  for (const host of hosts) results.push(await checkHost(host))
  if (names.length > 0) return results.every((health) => health === 'works')
  return results.includes('works') && !results.includes('broken')
}

async function findConfinement(): Promise<string> {
  await using troupe = await createTroupe()
  return describeInForce((await inForceIn(troupe.home)) ?? { obstacles: [] })
}

async function checkHost(known: KnownHost): Promise<Health> {
  const { program } = known
  const say = (label: string, value: string): void =>
    console.log(`  ${label.padEnd(9)}${value.replaceAll('\n', `\n${' '.repeat(11)}`)}`)
  console.log(`\n${specOf(program)}`)
  // The host that `create()` makes has no options, so it gets its release in this way.
  process.env[RELEASE_VARIABLE] = program.release === undefined ? '' : specOf(program)
  let health: Health = existsSync(installDir(program)) ? 'broken' : 'missing'
  let step = 'found'
  try {
    const {
      path,
      source,
      version = 'unknown',
    } = locate(process.env[program.variable] ? { ...program, release: undefined } : program)
    health = 'broken'
    const pinned = pinnedVersion(program)
    say('found', `${path} (${source})`)
    say('version', version === pinned ? `${version} (the pinned one)` : `${version} (tested with ${pinned})`)
    step = 'intact'
    if (source === CACHE) checkInstall(program)
    step = 'boots'
    const took = await tryTurn(known).catch(async (error: Error) => {
      throw new Error([error.message, ...(await suggestFix(known, source))].join('\n'))
    })
    say('boots', `yes, and answered a prompt after ${formatDuration(took)}`)
    return 'works'
  } catch (error) {
    say(step, `no: ${(error as Error).message}`)
    return health
  }
}

/** Finds out whether a cache is to blame for a failed boot, although its files have the right sizes. */
async function suggestFix(known: KnownHost, source: string): Promise<string[]> {
  const { program } = known
  const shared = compileCacheDir('')
  if (shared !== undefined && (await worksWithoutTuning(known))) {
    return [`It works with ${NO_TUNING}=1. Delete ${shared}, and if that does not help, keep that variable set.`]
  }
  if (source !== CACHE) return []
  return [`For a fresh copy, delete ${installDir(program)} and run: npx troupe install ${specOf(program)}`]
}

async function worksWithoutTuning(known: KnownHost): Promise<boolean> {
  process.env[NO_TUNING] = '1'
  try {
    await tryTurn(known)
    return true
  } catch {
    return false
  } finally {
    delete process.env[NO_TUNING]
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
