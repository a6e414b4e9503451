import { formatValue } from '../../base/format.ts'
import { oneOf } from '../../base/options.ts'
import { poll } from '../../base/poll.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { ConnectionFaultOptions, Helper } from '../../core/types.ts'
import { WaitAborted } from '../../core/wait-aborted.ts'
import { readTable } from '../../process/table.ts'
import { injectIntercepted, needIntercepted, needInterceptedHelper } from './checks.ts'
import { helperOf, type Instructions, type Link } from './inside/protocol.ts'
import { interceptionOf, type ReportOf } from './interception.ts'

type ConnectionFaults = Pick<Helper, 'cut' | 'delay' | 'split' | 'heal'>

export function connectionFaults(troupe: TroupeInternals, helper: string): ConnectionFaults {
  const fault = (
    kind: string,
    options: ConnectionFaultOptions | undefined,
    act: (link: Link, signal: AbortSignal) => Promise<void>,
  ): Promise<void> => {
    const rules = { agent: oneOf(...troupe.agents.keys()) }
    return injectIntercepted(
      troupe,
      { call: `${helper}.${kind}()`, needs: 'connections', rules },
      options,
      async (signal) => {
        const agent = options?.agent
        if (agent) needIntercepted(troupe, agent, 'connections')
        await needInterceptedHelper(troupe, helper)
        return act({ helper, agent }, signal)
      },
    )
  }
  const lasting = (kind: string, conditions: { delay?: number; split?: boolean }, options?: ConnectionFaultOptions) =>
    fault(kind, options, async (link) => {
      const { delay = Number.NaN } = conditions
      if (kind === 'delay' && !(Number.isFinite(delay) && delay > 0))
        throw new TypeError(
          `${helper}.delay() takes a number of milliseconds above 0, got ${formatValue(conditions.delay)}.`,
        )
      if (kind !== 'heal') failUnlessUsed(troupe, `${helper}.${kind}()`, link)
      await setConditions(troupe, kind, { ...link, ...conditions })
    })
  return {
    cut: (options) =>
      fault('cut', options, async (link, signal) => {
        if (!(await cutConnections(troupe, link, signal))) throw new WaitAborted(`${describeAbsence(link, 'has')}.`)
      }),
    delay: (ms, options) => lasting('delay', { delay: ms }, options),
    split: (options) => lasting('split', { split: true }, options),
    heal: (options) => lasting('heal', { delay: 0, split: false }, options),
  }
}

export async function setConditions(
  troupe: TroupeInternals,
  kind: string,
  link: Instructions['links'][number],
): Promise<void> {
  troupe.timeline.emit(link.helper, { type: 'fault', kind, peer: link.agent, ms: link.delay || undefined })
  interceptionOf(troupe).instructions.links.push(link)
  await interceptionOf(troupe).publish()
}

/** Resolves with false if there is no connection, or with true once all have closed. It does not wait for a frozen agent. */
export async function cutConnections(troupe: TroupeInternals, link: Link, signal: AbortSignal): Promise<boolean> {
  const interception = interceptionOf(troupe)
  const ids = (await openConnections(troupe, link)).map(({ connection }) => connection)
  if (ids.length === 0) return false
  troupe.timeline.emit(link.helper, { type: 'fault', kind: 'cut', peer: link.agent })
  interception.instructions.cuts.push(...ids)
  await interception.publish()
  const isDue = ({ connection, agent }: ReportOf<'open'>): boolean =>
    ids.includes(connection) && !troupe.agents.get(agent)?.launch.frozen
  // A process that dies reports nothing, so its end has to be looked for.
  await poll(async () => !(await openConnections(troupe, link)).some(isDue), { signal })
  signal.throwIfAborted()
  return true
}

async function openConnections(troupe: TroupeInternals, link: Link): Promise<ReportOf<'open'>[]> {
  const alive = new Set((await readTable()).map(({ pid }) => pid))
  interceptionOf(troupe).readReports()
  return [...interceptionOf(troupe).connections.values()].filter(
    (each) => alive.has(each.pid) && isOf(troupe, link, each),
  )
}

function isOf(troupe: TroupeInternals, link: Link, { agent, listener }: ReportOf<'open'>): boolean {
  return helperOf(interceptionOf(troupe).instructions, listener) === link.helper && (link.agent ?? agent) === agent
}

function failUnlessUsed(troupe: TroupeInternals, call: string, link: Link): void {
  const interception = interceptionOf(troupe)
  let isUsed = false
  const unsubscribe = interception.subscribe((report) => {
    const open =
      (report.type === 'data' || (report.type === 'close' && report.lost > 0)) &&
      interception.connections.get(report.connection)
    if (!open || !isOf(troupe, link, open)) return
    isUsed = true
    unsubscribe()
  })
  troupe.checkAtEnd(async () => {
    interception.readReports()
    if (!isUsed) throw new Error(`${call} had no effect. ${describeAbsence(link, 'used')} after it.`)
  })
}

function describeAbsence({ helper, agent }: Link, verb: string): string {
  return `No ${agent ? `process of ${agent}` : 'agent'} ${verb} a connection to ${helper} through node:net`
}
