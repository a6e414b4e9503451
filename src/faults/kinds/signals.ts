// The faults that every host has: signals, and a model that does not answer.
import type { FaultDefinition, FaultTarget, Step, StepsSoFar } from './definition.ts'

export const kill: FaultDefinition = {
  on: 'both',
  leaves: 'down',
  weight: crashWeight,
  inject: (target) => signal(target, 'kill'),
}

export const stop: FaultDefinition = {
  ...kill,
  variants: ({ agents }, on) => (on in agents ? [{}] : []),
  inject: (target) => signal(target, 'stop'),
}

export const restart: FaultDefinition = {
  on: 'agents',
  leaves: 'up',
  allows: () => true,
  // A plain restart is the least likely to find a bug.
  weight: () => 0.4,
  inject: async ({ agent }) => agent?.restart(),
}

export const freeze: FaultDefinition = {
  on: 'both',
  refusal: () => (process.platform === 'win32' ? 'Windows has no SIGSTOP' : undefined),
  inject: (target) => signal(target, 'freeze'),
  lasting: {
    cure: 'thaw',
    async undo(target) {
      // The helper died while it was frozen. Without a recorded thaw, the guarantees would go on excusing every loss.
      if (!(await signal(target, 'thaw'))) target.record('thaw')
    },
  },
}

export const hold: FaultDefinition = {
  on: 'agents',
  weight: () => 3,
  async inject({ record, setHeld }) {
    record('hold')
    setHeld(true)
  },
  lasting: {
    cure: 'release',
    async undo({ record, setHeld }) {
      record('release')
      setHeld(false)
    },
  },
}

/** Resolves with whether there was a process. Between a helper's death and the start of the next, there is none. */
async function signal({ agent, helper }: FaultTarget, kind: 'kill' | 'stop' | 'freeze' | 'thaw'): Promise<boolean> {
  if (!helper) return Promise.resolve(agent?.[kind]()).then(() => true)
  return helper[kind]().then(
    () => true,
    () => false,
  )
}

// Messages pile up for an agent that is held or frozen, so a crash then is the most likely to lose one.
function crashWeight(state: StepsSoFar, { on }: Step): number {
  return ['held', 'frozen'].includes(state.stateOf(on)) ? 3 : 1
}
