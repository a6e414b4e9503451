// What the faults that need `troupe.intercept()` share.
import { checkOptions, type Rule } from '../../base/options.ts'
import type { Capability, Host } from '../../core/host.ts'
import { inject } from '../../core/inject.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { FaultOptions, Intercept } from '../../core/types.ts'
import { helperOf, type Identity } from './inside/protocol.ts'
import { interceptionOf } from './interception.ts'

export interface InterceptedFault {
  /** As the test wrote it: `broker.cut()`. */
  call: string
  needs: Intercept
  /** Whose events `once` is about. Default: everyone's. */
  agent?: string
  /** For the options that this fault has besides those of all faults. */
  rules?: Record<string, Rule>
}

const CAPABILITY_OF: Partial<Record<Intercept, Capability>> = { files: 'crashOnNextWrite', clock: 'jumpClock' }
const anything: Rule = ['anything', () => true]

/** Checks the options and that the troupe intercepts what the fault needs, and then acts when the options say. */
export function injectIntercepted<T>(
  troupe: TroupeInternals,
  fault: InterceptedFault,
  options: FaultOptions | undefined,
  act: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const site = new Error()
  const { call, needs, rules } = fault
  const spec = { kind: 'work', headline: () => `${call} failed` } as const
  try {
    checkOptions(call, options ?? {}, { ...rules, once: anything, after: anything, timeout: anything })
    interceptionOf(troupe).need(needs, call)
  } catch (error) {
    return troupe.wait(spec, () => Promise.reject(error), site)
  }
  const { once, after, timeout } = options ?? {}
  const moment = (once ?? after ?? timeout) === undefined ? undefined : { once, after, timeout }
  return inject(troupe, { call, agent: fault.agent }, moment, () =>
    troupe.wait(
      spec,
      async (signal) => {
        signal.throwIfAborted()
        interceptionOf(troupe).readReports()
        return act(signal)
      },
      site,
    ),
  )
}

/** Why this host cannot be intercepted in this way, if it cannot. */
export function hostRefusal({ name, unsupported }: Host, intercept: Intercept): string | undefined {
  const capability = CAPABILITY_OF[intercept]
  const reason = capability && unsupported?.[capability]
  return reason && `${name} does not support ${capability}: ${reason}`
}

/** Throws unless our code is in one of the agent's processes. */
export function needIntercepted(troupe: TroupeInternals, name: string, intercept: Intercept): void {
  const { host, spawnedBy } = troupe.agents.get(name)?.options ?? {}
  const refusal = host && hostRefusal(host, intercept)
  if (refusal) throw new Error(`${refusal}.`)
  if (spawnedBy === 'test') throw new Error(`${name} is not intercepted, because the test's own code starts it.`)
  if (spawnedBy && intercept !== 'clock')
    throw new Error(`${name} is started by ${spawnedBy}, so its connections and files count as those of ${spawnedBy}.`)
  if (spawnedBy || interceptionOf(troupe).processes.some(({ agent }) => agent === name)) return
  throw new Error(
    `No process of ${name} (${host?.name}) is intercepted. That takes a host, an MCP server or a helper that runs on Node.`,
  )
}

/** Throws if the helper runs without our code in it. */
export async function needInterceptedHelper(troupe: TroupeInternals, name: string): Promise<void> {
  const interception = interceptionOf(troupe)
  const isIt = (identity: Identity): boolean => helperOf(interception.instructions, identity) === name
  if (interception.processes.some(isIt)) return
  const running = (await troupe.sandbox.reaper.strays()).find(isIt)
  // A Node that has only just started has not reported yet.
  if (running && !runsOnNode(running.command))
    throw new Error(`The helper ${name} is not intercepted, because it does not run on Node: ${running.command}`)
}

export function runsOnNode(command: string): boolean {
  return command.startsWith(process.execPath) || /^\S*\bnode(\.exe)?\s/.test(command)
}
