import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { MODEL, test } from '../../fixtures/evals/testing/provider.ts'
import { startCli } from '../../scripts/testing/cli.ts'
import { scratchDir } from '../../scripts/testing/scratch.ts'

const flags = ['--harness', 'dsh', '--model', MODEL]

test.for([
  [[], {}, /--harness <host>.*--model <id>/],
  [flags, { TROUPE_LIVE: undefined }, /needs TROUPE_LIVE=1/],
  [flags, { TROUPE_LIVE_API_KEY: undefined }, /needs a key in TROUPE_LIVE_API_KEY/],
  [['--list-models'], { TROUPE_LIVE: undefined }, /needs TROUPE_LIVE=1/],
  [[...flags, '--eval', 'nope'], {}, /no eval 'nope'.*hitl-outcome, manager-trajectory/],
  [[...flags, '--harness', 'opencode'], {}, /Name a version/],
  [[...flags, '--repeat', '0'], {}, /whole number above 0/],
  [[...flags, '--effort', 'max'], {}, /low, medium, high, extreme/],
])('eval %j with %j is refused before anything is spent', async ([args, env, message], { setUp }) => {
  const { run, paths, dir } = await setUp([])
  const { exitCode, all } = await run(args, { ...env, TROUPE_CACHE_DIR: join(dir, 'cache') })

  expect(all).toMatch(message)
  expect([exitCode, paths, existsSync(join(dir, 'eval-results'))]).toEqual([1, [], false])
})

test('the list of models is cached until --refresh, and survives one that fails', async ({ setUp }) => {
  const { run, models, paths, dir } = await setUp([])
  const list = (args, env) => run(['--list-models', ...args], { TROUPE_CACHE_DIR: join(dir, 'cache'), ...env })

  expect((await list([])).stdout).toBe(`acme/mind-0\n${MODEL}`)
  models.push('new')
  const refused = await list(['--refresh'], { TROUPE_LIVE_API_KEY: 'another-key' })
  expect(refused).toMatchObject({ exitCode: 1, all: expect.stringContaining('HTTP 401') })
  expect((await list([], { TROUPE_LIVE: undefined })).stdout).toBe(`acme/mind-0\n${MODEL}`)
  expect((await list(['--refresh'])).stdout).toBe(`acme/mind-0\n${MODEL}\nnew`)
  expect(paths).toEqual(Array(3).fill('/v1/models'))
})

test('the shipped golden cases hold', async ({ setUp }) => {
  const { exitCode, all } = await (await setUp([])).run(['--goldens'], { TROUPE_LIVE: undefined })

  expect(all).toContain('PASS  hitl-outcome, golden case: An agent guesses, and never asks')
  expect(exitCode, all).toBe(0)
})

test('TypeScript evals are found in a CommonJS project, and a golden case that passes fails the run', async () => {
  const dir = scratchDir()
  for (const folder of ['evals', 'node_modules']) mkdirSync(join(dir, folder))
  writeFileSync(join(dir, 'package.json'), '{ "type": "commonjs" }')
  writeFileSync(join(dir, 'node_modules/other.eval.ts'), 'throw new Error()')
  const source = `const name: string = 'lax'
    export default { name, task: 'Go', contract: { never: [{ name: 'rm' }] }, goldens: [{ prevents: 'Idling', events: [], fails: /./ }] }`
  writeFileSync(join(dir, 'evals/lax.eval.ts'), source)

  expect(await startCli(dir, ['eval', '--goldens'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/FAIL {2}lax, golden case: Idling\n.*It passed/),
  })
  writeFileSync(join(dir, 'twin.eval.ts'), source)
  expect((await startCli(dir, ['eval', '--goldens'])).stderr).toContain("both define the eval 'lax'")
})

test('Ctrl-C in the picker runs nothing', async ({ setUp }) => {
  const { inTerminal, paths } = await setUp([])

  expect(await inTerminal([['Which harness?', '\x03']])).toMatchObject({
    exitCode: 130,
    screen: expect.stringContaining('Nothing was run.'),
  })
  expect(paths).toEqual([])
})
