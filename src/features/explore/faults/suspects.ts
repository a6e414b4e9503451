import type { Plan } from '../plan.ts'
import type { Step } from '../types.ts'
import { DEFAULT_FAULTS } from './index.ts'

interface Failed {
  played: readonly Step[]
  /** The messages that the violation names. */
  keys: readonly string[]
  receivers: readonly string[]
}

/**
 * Short sequences for the shrinker to try first, when a run had faults other than the default ones. Such a fault is
 * rare, so it is the likeliest cause, and its damage can show many steps later.
 */
export function aroundRareFaults({ played, keys, receivers }: Failed, plan: Plan): { name: string; steps: Step[] }[] {
  const rare = played.filter((step) => plan.faults.has(step.do) && !(step.do in DEFAULT_FAULTS))
  const named = played.filter(({ text }) => keys.includes(text as string))
  const keep = (kept: readonly (Step | undefined)[]): { name: string; steps: Step[] } => {
    const steps = played.filter((step) => kept.includes(step))
    return { name: `only ${JSON.stringify(steps)}`, steps: withRestarts(steps, plan) }
  }
  const [first] = named
  if (rare.length === 0) return []
  if (!first) {
    // One operation makes the agents known to the plugin and to the guarantees.
    const operation = played.find((step) => !plan.isFault(step))
    return [
      keep([operation, rare.at(-1)]),
      keep([operation, ...rare]),
      keep([operation, ...played.filter((step) => plan.isFault(step)).slice(-5)]),
    ]
  }

  const hit = [...receivers, ...named.map(({ peer }) => peer)]
  const concerns = (step: Step): boolean => hit.includes(step.to ?? step.on) || !plan.agents.includes(step.on)
  const before = played.slice(0, played.indexOf(first))
  const opening = before.findLast((step) => plan.faults.has(step.do) && hit.includes(step.on) && step.do !== 'cut')
  const later = rare.filter((step) => concerns(step) && !before.includes(step))
  const earlier = rare.filter((step) => step.to !== undefined && concerns(step) && before.includes(step))
  // Mail that waited behind a hold or a freeze may only be at risk once its receiver has ended.
  const end = played.find((step) => !before.includes(step) && hit.includes(step.on) && plan.faults.get(step.do)?.leaves)
  const kinds = [...new Map(later.toReversed().map((step) => [`${step.do} ${step.ms}`, step])).values()].reverse()
  return [
    ...(later.length > 0 ? [keep([opening, ...named, ...later.slice(0, 3)])] : []),
    ...kinds.slice(0, 2).map((step) => keep([opening, ...named, end, step])),
    ...earlier
      .slice(-2)
      .reverse()
      .map((step) => keep([step, first])),
  ]
}

/** Restarts an agent that a fault has left down, before it has to act. */
function withRestarts(steps: readonly Step[], plan: Plan): Step[] {
  const down = new Set<string>()
  return steps.flatMap((step) => {
    const actor = step.from ?? (plan.isFault(step) ? undefined : step.on)
    const restart = actor !== undefined && down.delete(actor) ? [{ do: 'restart', on: actor }] : []
    if (plan.faults.get(step.do)?.leaves === 'down') down.add(step.on)
    return [...restart, step]
  })
}
