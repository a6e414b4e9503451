// How faults apply to workers, which end when they like and which only the system can start.
import { abortable } from '../../base/deadline.ts'
import { type Target, targetOf } from '../../core/internals.ts'
import type { Agent } from '../../core/types.ts'
import type { FaultDefinition, FaultTarget } from '../../faults/index.ts'
import type { System } from './types.ts'

/** The fault, with what differs when it hits a worker. */
export function adaptToWorkers(name: string, fault: FaultDefinition, system: System): FaultDefinition {
  const parentOf = (on: string): string | undefined => system.agents?.[on]?.spawnedBy
  const needsProcess = fault.leaves !== undefined || name === 'freeze'
  const isMissed = ({ agent }: FaultTarget): boolean => needsProcess && agent !== undefined && isDeadWorker(agent)
  const whyNot = (on: string): string | undefined => {
    if (parentOf(on) === undefined) return undefined
    if (fault.needs) return `${on} is a worker, so its connections and files count as those of its parent`
    return fault.leaves && !system.startWorker ? `${on} is a worker, and the system has no \`startWorker\`` : undefined
  }
  const adapted: FaultDefinition = {
    ...fault,
    refusal: (given, on) => fault.refusal?.(given, on) ?? whyNot(on),
    inject: async (target, step) => !isMissed(target) && fault.inject(target, step),
    lasting: fault.lasting && {
      ...fault.lasting,
      undo: async (target, step) => (name === 'freeze' && isMissed(target)) || fault.lasting?.undo(target, step),
    },
  }
  if (name !== 'restart') return adapted
  return {
    ...adapted,
    allows: (state, { on }) => !['down', 'frozen'].includes(state.stateOf(parentOf(on) ?? '')),
    inject: (target, step) => (parentOf(step.on) ? restartWorker(target, system) : fault.inject(target, step)),
  }
}

export function isDeadWorker(agent: Agent): boolean {
  const { options, running } = (targetOf(agent) as Required<Target>).agent
  return options.spawnedBy !== undefined && running.length === 0
}

async function restartWorker({ agent, agents, record }: FaultTarget, system: System): Promise<void> {
  const worker = agent as Agent
  const { troupe } = targetOf(worker) as Target
  const { timeline, sandbox, options } = troupe
  const after = timeline.head
  record('restart')
  if (!isDeadWorker(worker)) await worker.stop()
  const spec = { headline: () => `startWorker did not start ${worker.name} again`, timeout: options.bootTimeout }
  await troupe.wait(spec, async (signal) => {
    await abortable(Promise.resolve(system.startWorker?.({ worker, agents, home: sandbox.home })), signal)
    await timeline.find(({ type }) => type === 'process.start', { agent: worker.name, after, signal })
  })
  // A boot has a deadline of its own.
  await abortable(Promise.all(targetOf(worker)?.agent?.running.map(({ booted }) => booted) ?? []), troupe.signal)
}
