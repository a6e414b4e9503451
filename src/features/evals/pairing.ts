/** Whether the event at one position fits the step at another. */
export type Fits = (step: number, event: number) => boolean

/**
 * Assigns a different event to as many steps as possible (Kuhn's augmenting paths), and returns the step of each event.
 * Taking the first event that fits would be wrong: a general step could take the only event that fits a specific one.
 */
export function assignEventsToSteps(steps: number, events: number, fits: Fits): (number | undefined)[] {
  const all = Array.from({ length: events }, (_, event) => event)
  const candidates = Array.from({ length: steps }, (_, step) => all.filter((event) => fits(step, event)))
  const owners = all.map((): number | undefined => undefined)
  const place = (step: number, tried: Set<number>): boolean => {
    const own = candidates[step] as number[]
    const free = own.find((event) => owners[event] === undefined)
    const taken = free ?? own.find((event) => !tried.has(event) && place(owners[event] as number, tried.add(event)))
    if (taken !== undefined) owners[taken] = step
    return taken !== undefined
  }
  for (let step = 0; step < steps; step++) place(step, new Set())
  return owners
}
