// Which seeds an exploration plays, and how a hunt shares them out.
import { randomInt } from 'node:crypto'
import { arrayOf, aString, checkOptions } from '../../base/options.ts'
import type { ExploreOptions } from './types.ts'

export const SEEDS = 2 ** 31

/** A project of Vitest's config. */
export interface HuntProject {
  extends: true
  test: { name: string; include: string[]; env: { TROUPE_PART: string } }
}

/**
 * Projects for Vitest's config that each run the same test files on their own share of the seeds. Vitest spreads them
 * over its workers and over `--shard`. Part `i` of `n` plays the seeds that leave the remainder `i - 1`
 * when divided by `n`.
 *
 * @example
 * export default defineConfig({ test: { projects: huntProjects({ include: ['hunt.test.ts'], parts: 8 }) } })
 */
export function huntProjects(options: { include: readonly string[]; parts: number }): HuntProject[] {
  checkOptions('huntProjects()', options, {
    include: arrayOf('patterns of test files', aString[1]),
    parts: ['a whole number from 1 up', (value) => Number.isInteger(value) && (value as number) >= 1],
  })
  const { include, parts } = options
  if (!include?.length || !parts) throw new TypeError('huntProjects() needs `include` and `parts`.')
  return Array.from({ length: parts }, (_, index) => ({
    extends: true,
    test: { name: `hunt-${index + 1}`, include: [...include], env: { TROUPE_PART: `${index + 1}/${parts}` } },
  }))
}

/** The part of a hunt that this process plays, counted from 1. */
export function readPart(): { part: number; parts: number } {
  const given = process.env.TROUPE_PART || '1/1'
  const [part = 0, parts = 0] = /^\d+\/\d+$/.test(given) ? given.split('/').map(Number) : []
  if (part >= 1 && part <= parts && parts <= SEEDS) return { part, parts }
  throw new TypeError(`TROUPE_PART must be a part and their number, such as 2/8, got '${given}'.`)
}

export function firstSeed({ seed }: ExploreOptions): number {
  const given = process.env.TROUPE_SEED
  if (!given) return seed ?? randomInt(SEEDS)
  if (/^\d+$/.test(given) && Number(given) < SEEDS) return Number(given)
  throw new TypeError(`TROUPE_SEED must be a whole number from 0 to ${SEEDS - 1}, got '${given}'.`)
}

/** This part's share of the `count` seeds from `first` on. A seed's remainder decides, so parts need not agree on `first`. */
export function* ownSeeds(first: number, count: number): Generator<number> {
  const { part, parts } = readPart()
  for (let index = 0; index < count; index++) {
    const seed = (first + index) % SEEDS
    if (seed % parts === part - 1) yield seed
  }
}
