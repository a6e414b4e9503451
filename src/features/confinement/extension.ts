import type { Extension } from '../../core/extension.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { reportRefusal, rulesOf } from '../../core/network.ts'
import { noteOnce } from '../../hosts/install/note-once.ts'
import { cacheDir } from '../../hosts/install/program.ts'
import type { Observer } from '../../sandbox/confine/confinement.ts'
import { describeInForce } from './describe.ts'
import type { HostGuard } from './host-guard.ts'
import { Refusals } from './refusals.ts'

const PACKAGE = `${import.meta.dirname}/../../..`

/** Tells the troupe what its confinement has refused, and tells the confinement which paths the test names. */
export function confinement(troupe: TroupeInternals, hosts: HostGuard): Extension | undefined {
  const { confinement } = troupe.sandbox
  if (!confinement) return undefined
  const refusals = new Refusals(troupe)
  /** A resolver sends each query several times, and then again with the machine's search domain after the name. */
  const lookups: string[] = []
  const observer: Observer = {
    ruleOn: (launch) => hosts.ruleOn(launch),
    onWardenLost: (error) => troupe.fail(error),
  }
  const unsubscribe = confinement.subscribe((report) => {
    if (report.type === 'process') hosts.onProcess(report)
    if (report.type === 'change') refusals.add(report)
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
    troupeEvidence: () => refusals.evidence(),
    lastCheck: () => confinement.flush().then(() => [refusals.takeFailure() ?? []].flat()),
    afterVerdict: ({ passed }) => (passed ? undefined : confinement.flush()),
    async close() {
      await confinement.flush()
      const late = refusals.takeFailure()
      if (late) troupe.failEvenAtShutdown(late)
      unsubscribe()
      if (confinement.observer === observer) confinement.observer = undefined
    },
  }
}
