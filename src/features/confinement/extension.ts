import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { reportRefusal, rulesOf } from '../../core/network.ts'
import type { Evidence } from '../../events/evidence.ts'
import { noteOnce } from '../../hosts/install/note-once.ts'
import { cacheDir } from '../../hosts/install/program.ts'
import type { Observer } from '../../sandbox/confine/confinement.ts'
import { describeInForce } from './describe.ts'
import type { HostGuard } from './host-guard.ts'

const SHOWN_WRITES = 5
const PACKAGE = `${import.meta.dirname}/../../..`

/** Tells the troupe what its confinement has refused, and tells the confinement which paths the test names. */
export function confinement(troupe: TroupeInternals, hosts: HostGuard): Extension | undefined {
  const { confinement } = troupe.sandbox
  if (!confinement) return undefined
  const refusedWrites = new Set<string>()
  /** A resolver sends each query several times, and then again with the machine's search domain after the name. */
  const lookups: string[] = []
  const observer: Observer = {
    mayRun: (launch) => hosts.mayRun(launch),
    onWardenLost: (error) => troupe.fail(error),
  }
  const unsubscribe = confinement.subscribe((report) => {
    if (report.type === 'process') hosts.onProcess(report)
    if (report.type === 'write')
      refusedWrites.add(`${report.agent} was not allowed to ${report.isSocket ? 'use' : 'change'} ${report.path}`)
    if (report.type !== 'network') return
    const { agent, method, address, lineage } = report
    if (method === 'DNS') {
      const lookup = `${lineage[0]} ${address}.`
      if (lookups.some((earlier) => lookup.startsWith(earlier))) return
      lookups.push(lookup)
    }
    reportRefusal(troupe, rulesOf(troupe, agent), { method, address })
  })
  confinement.observer = observer
  const show = (value: unknown): void => void confinement.show(value)
  show([process.cwd(), troupe.options.baseDir, cacheDir(), process.execPath, PACKAGE])

  return {
    onPath: show,
    async prepare(agents) {
      show(agents.map(({ options }) => options))
      const inForce = await confinement.inForce()
      if (!inForce.files || !inForce.network)
        await noteOnce(`Agents are not fully confined: ${describeInForce(inForce)}`)
    },
    troupeEvidence: () => [describeWrites([...refusedWrites])],
    lastCheck: () => confinement.flush().then(() => []),
    afterVerdict: ({ passed }) => (passed ? undefined : confinement.flush()),
    async close() {
      await confinement.flush()
      unsubscribe()
      if (confinement.observer === observer) confinement.observer = undefined
    },
  }
}

function describeWrites(lines: readonly string[]): Evidence {
  const more = lines.length > SHOWN_WRITES ? ['and more'] : []
  const fix = "Agents can only write in the scratch home. To allow a folder, add it to the troupe's option `writable`."
  return ['Refused writes', lines.length > 0 ? [...lines.slice(0, SHOWN_WRITES), ...more, fix] : []]
}
