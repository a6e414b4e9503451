// Faults that a test arms, and that strike when the plugin next does a certain thing.
import { formatValue } from '../../base/format.ts'
import { aString, oneOf } from '../../base/options.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { CrashOptions, FaultOptions } from '../../core/types.ts'
import { noteEndedByTest } from '../../process/ended-by-test.ts'
import { sendSignal } from '../../process/signal.ts'
import { injectIntercepted, needIntercepted, needInterceptedHelper } from './checks.ts'
import { toPattern } from './inside/protocol.ts'
import { claim } from './inside/self.ts'
import { interceptionOf, type ReportOf } from './interception.ts'

export interface Armed {
  /** Resolves when it has struck, and a process that it crashed has gone. */
  struck: Promise<void>
  /** Takes the fault back. Returns false if it has struck already. */
  disarm(): boolean
}

/** An agent or a helper. */
export interface CrashTarget {
  name: string
  kill(): Promise<unknown>
}

export function failNextStart(troupe: TroupeInternals, helper: string, options?: FaultOptions): Promise<void> {
  const call = `${helper}.failNextStart()`
  return injectIntercepted(troupe, { call, needs: 'helpers' }, options, async () => {
    const missed = `${call} did not happen: no Node process started ${helper} after it, and none started as ${helper}.`
    failUnlessStruck(troupe, await armFailedStart(troupe, helper), missed)
  })
}

export function crashOnNextWrite(
  troupe: TroupeInternals,
  target: CrashTarget,
  file: string | RegExp,
  options?: CrashOptions,
): Promise<void> {
  const { name } = target
  const call = `${name}.crashOnNextWrite(${formatValue(file)})`
  const agent = troupe.agents.has(name) ? name : undefined
  const fault = { call, needs: 'files', agent, rules: { leave: oneOf('torn', 'stale') } } as const
  return injectIntercepted(troupe, fault, options, async () => {
    if (!aString[1](file) && !(file instanceof RegExp))
      throw new TypeError(`${call}: expected a part of a path in the scratch home, or a RegExp.`)
    const leave = options?.leave ?? 'torn'
    const what = leave === 'torn' ? 'wrote to such a file' : 'changed or removed such a file that was there'
    const missed = `${call} did not happen: ${name} never ${what} in the scratch home, through node:fs.`
    failUnlessStruck(troupe, await armCrash(troupe, target, file, leave), missed)
  })
}

export function armFailedStart(troupe: TroupeInternals, helper: string): Promise<Armed> {
  const id = interceptionOf(troupe).nextId()
  return arm(troupe, interceptionOf(troupe).instructions.failedStarts, { id, helper }, async () => {
    troupe.timeline.emit(helper, { type: 'fault', kind: 'failStart' })
  })
}

export async function armCrash(
  troupe: TroupeInternals,
  target: CrashTarget,
  wanted: string | RegExp,
  leave: 'torn' | 'stale',
): Promise<Armed> {
  const { name } = target
  const agent = troupe.agents.get(name)
  if (agent) needIntercepted(troupe, name, 'files')
  else await needInterceptedHelper(troupe, name)
  const crash = { id: interceptionOf(troupe).nextId(), target: name, file: toPattern(wanted), leave }
  return arm(troupe, interceptionOf(troupe).instructions.crashes, crash, async ({ pid, file }) => {
    troupe.timeline.emit(name, { type: 'fault', kind: leave, file })
    // The process is stuck in its write, so it must not be asked to write out its log.
    if (agent?.launch.child?.pid === pid) agent.launch.frozen = true
    noteEndedByTest(troupe.sandbox.home, [pid])
    await target.kill()
    // The writer may be a child of the agent.
    if (
      agent &&
      agent.launch.child?.pid !== pid &&
      (await troupe.sandbox.reaper.strays()).some((each) => each.pid === pid)
    )
      sendSignal(pid, 'SIGKILL')
  })
}

async function arm<Fault extends { id: number }>(
  troupe: TroupeInternals,
  list: Fault[],
  fault: Fault,
  onStrike: (report: ReportOf<'struck'>) => Promise<void>,
): Promise<Armed> {
  const interception = interceptionOf(troupe)
  const { promise: struck, resolve } = Promise.withResolvers<void>()
  struck.catch((error) => troupe.fail(error))
  const forget = (): void => {
    unsubscribe()
    list.splice(list.indexOf(fault), 1)
  }
  const unsubscribe = interception.subscribe((report) => {
    if (report.type !== 'struck' || report.id !== fault.id) return
    forget()
    resolve(onStrike(report))
  })
  list.push(fault)
  await interception.publish()
  return {
    struck,
    disarm() {
      const isInTime = claim(interception.dir, fault.id)
      if (isInTime) forget()
      return isInTime
    },
  }
}

function failUnlessStruck(troupe: TroupeInternals, armed: Armed, message: string): void {
  troupe.checkAtEnd(async () => {
    if (armed.disarm()) throw new Error(message)
  })
}
