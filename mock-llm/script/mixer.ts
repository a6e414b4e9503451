import type { Answer, MixStep } from './steps.ts'

/** Picks the next step of a `fault.mix()`. */
export type Mixer = (mix: MixStep) => Answer

/** The counts are kept here, one set for each mock, because a script holds no state. */
export function createMixer(): Mixer {
  const draws = new WeakMap<MixStep, number>()
  return (mix) => {
    const count = (draws.get(mix) ?? 0) + 1
    draws.set(mix, count)

    const total = mix.choices.reduce((sum, [weight]) => sum + weight, 0)
    let rest = (scramble(scramble(mix.options.seed) + Math.imul(count, 0x9e3779b9)) / 2 ** 32) * total
    const choice = mix.choices.find(([weight]) => {
      rest -= weight
      return rest < 0
    })
    return (choice ?? mix.choices.at(-1))?.[1] as Answer
  }
}

/** The 32-bit finaliser of MurmurHash3: neighbouring inputs give unrelated outputs. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return (bits ^ (bits >>> 16)) >>> 0
}
