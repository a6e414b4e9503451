import { join } from 'node:path'
import { execa } from 'execa'
import { afterEach, expect, test, vi } from 'vitest'
import { root } from '../../../test/support/nested-run.ts'
import { huntProjects, ownSeeds, SEEDS } from './seeds.ts'

afterEach(() => void vi.unstubAllEnvs())

test('a hunt plays each seed once across workers and shards, and Vitest prints a finding without a dump', {
  timeout: 120_000,
}, async () => {
  const env = { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, NO_COLOR: '1', TROUPE_TRACE: 'off' }
  const run = (shard) =>
    execa(process.execPath, [join(root, 'node_modules/vitest/vitest.mjs'), 'run', `--shard=${shard}/2`], {
      cwd: join(root, 'fixtures/hunt'),
      env,
      extendEnv: false,
      all: true,
      reject: false,
    })

  const outputs = [(await run(1)).all, (await run(2)).all]

  const seeds = outputs.map((output) =>
    [...output.matchAll(/explore: run \d+, seed (\d+)/g)].map(([, seed]) => Number(seed)),
  )
  expect(seeds.flat().sort()).toEqual([10, 11, 12, 13, 14, 15, 16])
  expect(Math.min(...seeds.map(({ length }) => length))).toBeGreaterThan(1)
  expect(outputs.join()).toMatch(/threw: no route[\s\S]*await replay\(system/)
  expect(outputs.join()).not.toContain('Serialized Error')
})

test('parts that start from different seeds share none, also where the numbers wrap', () => {
  const seedsOf = (part, first) => {
    vi.stubEnv('TROUPE_PART', part)
    return [...ownSeeds(first, 6)]
  }

  expect(seedsOf('1/3', SEEDS - 2)).toEqual([SEEDS - 2, 0, 3])
  expect(seedsOf('2/3', 0)).toEqual([1, 4])
  expect(() => seedsOf('4/3', 0)).toThrow("TROUPE_PART must be a part and their number, such as 2/8, got '4/3'")
  expect(() => huntProjects({ include: ['x'] })).toThrow('needs `include` and `parts`')
})
