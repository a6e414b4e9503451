// A crash in the middle of a write. It needs a write to happen, so its step also has `from` send a message to `to`.
import { abortable, settlesWithin } from '../../base/deadline.ts'
import { formatValue } from '../../base/format.ts'
import { oneOf } from '../../base/options.ts'
import type { Agent } from '../../core/types.ts'
import { armCrash } from '../intercept/armed.ts'
import { hostRefusal } from '../intercept/checks.ts'
import { interceptionOf } from '../intercept/interception.ts'
import { CannotInject, type FaultDefinition, type FaultTarget, type Step, type System } from './definition.ts'
import { internalsOf, orCannotInject } from './intercepted.ts'
import { kill } from './signals.ts'

// If no write has come by then, the process is killed anyway. That changes the interleaving, and never the verdict.
const WRITE_WAIT_MS = 1000

/** For each system, fault and target: the senders and receivers that brought no write, or `true` once one has. */
const missesBySystem = new WeakMap<System, Map<string, Set<string> | true>>()

export const tear = crash('torn')
export const stale = crash('stale')

function crash(leave: 'torn' | 'stale'): FaultDefinition {
  return {
    on: 'both',
    leaves: 'down',
    fields: ({ agents }) => ({ from: oneOf(...Object.keys(agents)), to: oneOf(...Object.keys(agents)) }),
    variants: sendsAround,
    refusal({ files = {}, operations, agents }, on) {
      const host = agents[on]?.host
      if (!operations.send) return 'it needs the operation `send`'
      if (!Object.hasOwn(files, on)) return `it needs the files that ${on} writes, in \`files\``
      return host && hostRefusal(host, 'files')
    },
    allows: (state, { on, from = '', to }) =>
      !state.isStalled && state.stateOf(on) === 'up' && state.allows({ do: 'send', on: from, peer: to }),
    // Prefer crashes of the sender and of helpers, because a receiver often writes nothing.
    weight: (_state, { on, to }) => (on === to ? 1.5 : leave === 'torn' ? 4 : 3),
    needs: 'files',
    inject: (target, step) => crashDuringSend(target, step, leave),
  }
}

function sendsAround({ agents }: System, on: string): Partial<Step>[] {
  const names = Object.keys(agents)
  const pairs = names.flatMap((from) => names.filter((to) => to !== from).map((to) => ({ from, to })))
  return on in agents ? pairs.filter(({ from, to }) => from === on || to === on) : pairs
}

async function crashDuringSend(target: FaultTarget, step: Step, leave: 'torn' | 'stale'): Promise<unknown> {
  const { system, agents } = target
  const troupe = internalsOf(target)
  const victim = { name: step.on, kill: () => kill.inject(target, step) }
  const armed = await orCannotInject(step, () => armCrash(troupe, victim, system.files?.[step.on] ?? '', leave))
  const [agent, peer] = [agents[step.from as string] as Agent, agents[step.to as string] as Agent]
  const input = { agent, peer, text: `${step.do}-${interceptionOf(troupe).nextId()}`, home: target.troupe.home }
  // The guarantees judge the send by its events. It throws if its sender is the one that crashes.
  const sent = (async () => system.operations.send?.(input))().catch(() => {})
  await settlesWithin(WRITE_WAIT_MS, armed.struck)
  const hasStruck = !armed.disarm()
  noteOutcome(system, step, hasStruck)
  if (hasStruck)
    await troupe.wait({ headline: () => `${step.on} did not crash`, timeout: system.timeout }, (signal) =>
      abortable(armed.struck, signal),
    )
  else await victim.kill()
  await settlesWithin(WRITE_WAIT_MS, sent)
  return true
}

/** Throws when no send has ever brought a write, because the fault has then been a plain kill all along. */
function noteOutcome(system: System, { do: name, on, from, to }: Step, hasStruck: boolean): void {
  const known = missesBySystem.get(system) ?? new Map<string, Set<string> | true>()
  missesBySystem.set(system, known)
  const misses = hasStruck || (known.get(`${name} ${on}`) ?? new Set<string>())
  known.set(`${name} ${on}`, misses)
  if (misses === true || misses.add(`${from} ${to}`).size < sendsAround(system, on).length) return
  throw new CannotInject(
    `The fault '${name}' never struck: during no send did ${on} ${name === 'tear' ? 'write to' : 'change'} a file ` +
      `that matches ${formatValue(system.files?.[on])}. Correct \`files\`, or leave the fault out.`,
  )
}
