import { createTroupe } from '../driver/troupe.ts'
import type { Host } from '../hosts/host.ts'
import { locate } from '../hosts/program.ts'
import { findHosts, type KnownHost } from './hosts.ts'
import { type ProbeFlags, parseFlags, type Server, type Watch } from './probe-flags.ts'
import { watchServer } from './probe-watch.ts'

/** Resolves once the event was seen, and otherwise rejects with the reason. */
export async function probe(flags: ProbeFlags): Promise<void> {
  const asked = parseFlags(flags, process.env)
  if ('attach' in asked) return watchServer(asked.attach, asked.watch)
  for (const known of installed(findHosts([asked.selfTest]))) await selfTest(known, asked.watch)
}

function installed(hosts: readonly KnownHost[]): KnownHost[] {
  const reasons: string[] = []
  const found = hosts.filter(({ program }) => {
    try {
      return locate(program)
    } catch (error) {
      reasons.push((error as Error).message)
      return false
    }
  })
  if (found.length === 0) throw new Error(reasons.join('\n'))
  return found
}

async function selfTest({ program, create }: KnownHost, watch: Watch): Promise<void> {
  const troupe = await createTroupe()
  try {
    const host = (await create()) as Host<{ server(): Promise<Server> }>
    const { probe } = await troupe.spawn({ probe: { host } })
    console.log(`Started ${program.name} as process ${probe.pid} in ${troupe.home}`)
    await watchServer(await probe.api.server(), { ...watch, directory: watch.global ? undefined : probe.cwd })
  } finally {
    await troupe.close()
  }
  console.log(`Stopped ${program.name} and removed its home`)
}
