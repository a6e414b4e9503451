import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { EVALS, KEY, MODEL, test } from '../../fixtures/evals/testing/provider.ts'
import { startCli } from '../../test/support/cli.ts'
import { stubLive } from '../../test/support/provider.ts'
import { scratchDir } from '../../test/support/scratch.ts'
import { evaluate } from './eval.ts'

const live = { harness: 'dsh', model: MODEL }

/** In this process, since starting the command takes most of a second. */
async function inProcess(setUp, env) {
  const provider = await setUp([])
  const live = { TROUPE_LIVE: '1', TROUPE_LIVE_BASE_URL: provider.url, TROUPE_LIVE_API_KEY: KEY }
  stubLive({ ...live, TROUPE_CACHE_DIR: join(provider.dir, 'cache'), ...env })
  const [log, error] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockReturnValue())
  onTestFinished(() => [log, error].forEach((spy) => void spy.mockRestore()))
  return { ...provider, printed: () => log.mock.calls.splice(0).join('\n') }
}

test.for([
  [live, { TROUPE_LIVE: undefined }, /needs TROUPE_LIVE=1/],
  [live, { TROUPE_LIVE_API_KEY: undefined }, /needs a key in TROUPE_LIVE_API_KEY/],
  [{ listModels: true }, { TROUPE_LIVE: undefined }, /needs TROUPE_LIVE=1/],
  [{ ...live, eval: 'nope' }, {}, /no eval 'nope'.*hitl-outcome, manager-trajectory/],
  [{ ...live, harness: 'opencode' }, {}, /Name a version/],
  [{ harness: 'codex', model: 'claude-opus-5' }, {}, /codex cannot run on claude-opus-5. The host speaks/],
  [{ ...live, budget: 1 }, {}, /no known price for 'acme\/mind-1:free'.*--prices/],
])('eval %j with %j is refused before anything is spent', async ([flags, env, message], { setUp }) => {
  const { paths } = await inProcess(setUp, env)

  await expect(evaluate([EVALS], flags)).rejects.toThrow(message)
  expect(paths).toEqual([])
})

test.for([
  [[], /--harness <host>.*--model <id>/],
  [['--params', '[1]'], /must be a JSON object/],
  [['--repeat', '0'], /whole number above 0/],
])('troupe eval %j says what it needs', async ([args, message], { setUp }) => {
  expect(await (await setUp([])).run(args)).toMatchObject({ exitCode: 1, all: expect.stringMatching(message) })
})

test('a contract with only an outcome cannot pass on a self-report, nor on golden cases that it lacks', async ({
  setUp,
}) => {
  const { dir, printed } = await inProcess(setUp)
  writeFileSync(join(dir, 'a.eval.js'), "export default { name: 'a', task: 'Go', contract: { outcome: () => 'No.' } }")

  await expect(evaluate([dir], live)).rejects.toThrow(/'a' has only an outcome.*--integration/)
  expect(await evaluate([dir], { goldens: true })).toBe(false)
  expect(printed()).toBe('a: no golden cases')
  expect(console.error).toHaveBeenLastCalledWith(expect.stringContaining('--goldens found no golden case'))
})

test('the list of models is cached until --refresh, and survives one that fails', async ({ setUp }) => {
  const { models, paths, printed } = await inProcess(setUp)
  const list = (refresh) => evaluate([], { listModels: true, refresh }).then(printed)

  expect(await list()).toBe(`acme/mind-0\n${MODEL}`)
  models.push('new')
  vi.stubEnv('TROUPE_LIVE_API_KEY', 'another-key')
  await expect(list(true)).rejects.toThrow('HTTP 401')
  vi.stubEnv('TROUPE_LIVE_API_KEY', undefined)
  expect(await list()).toBe(`acme/mind-0\n${MODEL}`)
  vi.stubEnv('TROUPE_LIVE_API_KEY', KEY)
  expect(await list(true)).toBe(`acme/mind-0\n${MODEL}\nnew`)
  expect(paths).toEqual(Array(3).fill('/v1/models'))
})

test('the shipped golden cases hold', async ({ setUp }) => {
  const { printed } = await inProcess(setUp, { TROUPE_LIVE: undefined })

  expect(await evaluate([EVALS], { goldens: true })).toBe(true)
  expect(printed()).toContain('PASS  hitl-outcome, golden case: An agent guesses, and never asks')
})

test('TypeScript evals are found in a CommonJS project, and a golden case that passes fails the run', async () => {
  const dir = scratchDir()
  for (const folder of ['evals', 'node_modules']) mkdirSync(join(dir, folder))
  writeFileSync(join(dir, 'package.json'), '{ "type": "commonjs" }')
  writeFileSync(join(dir, 'node_modules/other.eval.ts'), 'throw new Error()')
  writeFileSync(join(dir, 'evals/name.ts'), "export const name: string = 'lax'")
  const source = `import { name } from './name'
    export default { name, task: 'Go', contract: { never: [{ name: 'rm' }] }, goldens: [{ prevents: 'Idling', events: [], fails: /./ }] }`
  writeFileSync(join(dir, 'evals/lax.eval.ts'), source)

  expect(await startCli(dir, ['eval', '--goldens'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/FAIL {2}lax, golden case: Idling\n.*It passed/),
  })
  writeFileSync(join(dir, 'evals/twin.eval.ts'), source)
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
