import type { Host } from '../../../core/host.ts'
import { locate } from '../../install/program.ts'
import type { KnownHost } from '../../known-host.ts'
import type { OpencodeApi } from '../api.ts'
import { entryOf } from '../entry.ts'
import { type ProbeFlags, parseFlags, type WatchOptions } from './flags.ts'
import { watchServer } from './watch.ts'

/** Opens a troupe for the self-test. The command line hands it in, because an adapter does not import the core. */
export type OpenTroupe = () => Promise<{
  home: string
  spawn(agents: { probe: { host: Host } }): Promise<{ probe: { pid: number; cwd: string; api: unknown } }>
  close(): Promise<void>
}>

/** Resolves once the event was seen, and otherwise rejects with the reason. */
export async function probe(flags: ProbeFlags, openTroupe: OpenTroupe): Promise<void> {
  const asked = parseFlags(flags, process.env)
  if ('attach' in asked) return watchServer(asked.attach, asked.watch)
  for (const known of installed(asked.selfTest.map(entryOf))) await selfTest(known, asked.watch, openTroupe)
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

async function selfTest({ program, create }: KnownHost, watch: WatchOptions, openTroupe: OpenTroupe): Promise<void> {
  const troupe = await openTroupe()
  try {
    const { probe } = await troupe.spawn({ probe: { host: await create() } })
    console.log(`Started ${program.name} as process ${probe.pid} in ${troupe.home}`)
    await watchServer(await (probe.api as OpencodeApi).server(), {
      ...watch,
      directory: watch.global ? undefined : probe.cwd,
    })
  } finally {
    await troupe.close()
  }
  console.log(`Stopped ${program.name} and removed its home`)
}
