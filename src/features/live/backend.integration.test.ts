import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { httpError, repeat, stall, text, toolCall } from '../../../mock-llm/index.ts'
import { startCli } from '../../../test/support/cli.ts'
import { runVitest } from '../../../test/support/nested-run.ts'
import { KEY, readEntries, scriptedProvider } from '../../../test/support/provider.ts'
import { host, toy } from '../../../test/support/toy/toy.ts'
import { createTroupe } from '../open-troupe.ts'

const EARLIER = 'version: 1\nsteps: [{ text: earlier }]\n'

const live = { model: 'real', prices: { input: 0, output: 1e6 } }

async function open(options) {
  const troupe = await createTroupe(options)
  onTestFinished(() => troupe.close())
  return troupe
}

test('spawn refuses a script beside live, a key for any agent, and live mode that is off', async () => {
  await scriptedProvider([])
  const troupe = await open()
  vi.stubEnv('MY_KEY', KEY)

  await expect(troupe.spawn({ a: { host, live, script: [] } })).rejects.toThrow("both 'script' and 'live'")
  await expect(troupe.spawn({ a: { host, passEnv: ['TROUPE_LIVE_API_KEY'] } })).rejects.toThrow('would get the key')
  vi.stubEnv('TROUPE_LIVE_API_KEY', undefined)
  const agents = { a: { host, live: { ...live, apiKeyEnv: 'MY_KEY' } }, b: { host, passEnv: ['MY_KEY'] } }
  await expect(troupe.spawn(agents)).rejects.toThrow("Agent 'b' would get the key for live mode in MY_KEY")
  vi.stubEnv('TROUPE_LIVE', undefined)
  await expect(troupe.spawn({ a: agents.a })).rejects.toThrow('Live mode needs TROUPE_LIVE=1.')
  expect(troupe.events).toEqual([])
})

test('spawn refuses to record over a file that is not a script, before anything is spent', async () => {
  const { dir } = await scriptedProvider([])
  writeFileSync(join(dir, 'settings.json'), '{"mine":true}')
  const troupe = await open({ baseDir: dir })

  await expect(troupe.spawn({ a: { host, live: { ...live, record: 'settings.json' } } })).rejects.toThrow(
    'settings.json would be overwritten, and it is not a script',
  )
})

test("a live agent's scenario gets twice the live timeout", async () => {
  await scriptedProvider([])
  const runScenario = vi.fn(async () => ({ passed: true }))
  const spy = toy({ launch: async (context) => ({ ...(await host.launch(context)), runScenario }) })
  const scenario = new URL('../../../test/support/toy/scenarios/passes.ts', import.meta.url)

  await (await open()).spawn({ a: { host: spy, live, scenario } })

  expect(runScenario.mock.calls[0][0].timeout).toBe(240_000)
})

test('a run is summed up, and both its recording and its trace replay, with the key in none of them', async () => {
  const shown = (request) => request.toolResults[0].text
  const { dir, ledger, printed } = await scriptedProvider([
    toolCall('env'),
    (request) => toolCall('echo', { text: `${JSON.parse(shown(request)).HOME}/a.txt ${KEY} {{home}}` }),
    (request) => text(shown(request)),
  ])
  vi.stubEnv('ODD_NAME', KEY)
  vi.stubEnv('TROUPE_LIVE_API_KEY', undefined)
  vi.stubEnv('TROUPE_TRACE', 'on')
  vi.stubEnv('TROUPE_TRACE_DIR', join(dir, 'traces'))
  const troupe = await open({ baseDir: dir })
  const { a } = await troupe.spawn({
    a: { host, live: { ...live, budget: 1000, apiKeyEnv: 'ODD_NAME', record: 'new/a.yaml' } },
  })

  const turn = await a.prompt('Go')
  expect(JSON.stringify(turn)).not.toContain(KEY)
  await a.callTool('print', { text: `${KEY}\n` })
  await troupe.close()

  expect(printed()).toMatch(
    /\[live\] a \(real\): 3 requests, \d+ tokens in, (\d+) out, \$\1\.00\n.*Run so far: 3 requests/,
  )
  expect(await startCli(dir, ['show', 'traces', '--script', 'b.json', '--agent', 'a'])).toMatchObject({ exitCode: 0 })
  const [trace] = readdirSync(join(dir, 'traces'))
  for (const file of [ledger, join(dir, 'new/a.yaml'), join(dir, 'traces', trace, 'trace.jsonl')]) {
    expect(readFileSync(file, 'utf8')).not.toContain(KEY)
  }
  for (const script of ['new/a.yaml', 'b.json']) {
    await using again = await createTroupe({ baseDir: dir })
    const { a } = await again.spawn({ a: { host, script } })
    expect((await a.prompt('Go')).text).toBe(`${again.home}/a.txt *** {{home}}`)
    expect(a.llm.requests.filter(({ outcome }) => outcome.live)).toEqual([])
  }
})

test.for([
  ['a call failed', [text('one'), httpError(401)], { 'a.yaml': EARLIER }],
  [
    'nobody can say that it passed',
    [text('one'), text('two')],
    { 'a.yaml': expect.stringContaining('two'), 'a.yaml.bak': EARLIER },
  ],
])('without a runner, the earlier recording survives when %s', async ([, script, files]) => {
  const { dir } = await scriptedProvider(script)
  writeFileSync(join(dir, 'a.yaml'), EARLIER)
  const troupe = await open({ baseDir: dir })
  const { a } = await troupe.spawn({ a: { host, live: { ...live, record: 'a.yaml' } } })

  await a.prompt('1')
  await a.prompt('2').catch(() => {})
  await troupe.close()

  const names = readdirSync(dir).filter((name) => name.includes('a.yaml'))
  expect(
    Object.fromEntries(names.map((name) => [name.replace(/\.\d+/, ''), readFileSync(join(dir, name), 'utf8')])),
  ).toEqual(files)
})

describe('a failed turn', () => {
  const retriesOf = ({ events }) => events.filter(({ kind }) => kind === 'retry').length

  test('of a fresh session that called no tool is retried, visibly, and is not recorded', async () => {
    const { printed, dir } = await scriptedProvider([httpError(500), text('ok')])
    const troupe = await open({ baseDir: dir })
    const { a } = await troupe.spawn({ a: { host, live: { ...live, record: 'a.json' } } })

    expect((await a.prompt('Go')).text).toBe('ok')
    await troupe.close()

    expect(retriesOf(a)).toBe(1)
    expect(printed()).toContain('[live] a: retry 1 of 1')
    expect(JSON.parse(readFileSync(join(dir, 'a.json'), 'utf8')).steps).toEqual([
      { text: 'ok', usage: { input: expect.any(Number), output: 1 } },
    ])
  })

  test('that produced no events is retried in any session', async () => {
    await scriptedProvider([text('one'), text('two')])
    let prompts = 0
    const deaf = toy({
      async launch(context) {
        const connection = await host.launch(context)
        return { ...connection, prompt: async (text) => ++prompts === 2 || connection.prompt(text) }
      },
    })
    const { a } = await (await open()).spawn({ a: { host: deaf, live } })

    await a.prompt('1')

    expect((await a.prompt('2')).text).toBe('two')
    expect(retriesOf(a)).toBe(1)
  })

  test.for([
    ['after a tool call', [toolCall('echo', { text: 'x' }), httpError(500)], 0],
    ['in a session with a past', [text('one'), httpError(500)], 0],
    ['for a wrong key', [httpError(401)], 0],
    ['after a timeout', [stall()], 0, { timeout: 200 }],
    ['more than once', [httpError(500), httpError(500)], 1],
  ])('is not retried %s', async ([, script, retries, options]) => {
    await scriptedProvider([...script, text('retried')])
    const { a } = await (await open()).spawn({ a: { host, live } })

    await expect(a.prompt('1', options).then(() => a.prompt('2'))).rejects.toThrow('did not complete a turn')

    expect(retriesOf(a)).toBe(retries)
    await a.kill()
  })
})

describe('under Vitest', { timeout: 120_000 }, () => {
  test('a live test is skipped, with the reason', async () => {
    const { dir } = await scriptedProvider([])
    const { tests, output, exitCode } = await runVitest(['live-a.case'], { TROUPE_LIVE: '', RECORDINGS: dir })

    expect([exitCode, tests.passes.status, tests.fails.status]).toEqual([0, 'skipped', 'skipped'])
    expect(output).toContain('Skipping live tests. Live mode needs TROUPE_LIVE=1.')
  })

  test.for(['forks', 'threads'])('%s share one budget, and only a test that passes records', async (pool) => {
    const { dir, provider } = await scriptedProvider([repeat(text('ok'))])
    writeFileSync(join(dir, 'fails.yaml'), EARLIER)
    const env = { TROUPE_LIVE_LEDGER: '', TROUPE_LIVE_BUDGET: '3', TROUPE_TRACE_DIR: dir, RECORDINGS: dir }

    // Each file gets a worker of its own.
    const { tests, output } = await runVitest(['live-a.case', 'live-b.case', `--pool=${pool}`, '--maxWorkers=1'], env)

    expect(provider.requests).toHaveLength(3)
    expect(output).toContain('The budget of $3.00 is used up')
    expect(output).toMatch(/Run so far: 3 requests.*\$3\.00\. Ledger: /)
    const ledgers = readdirSync(join(dir, 'live'))
    expect(ledgers.map((name) => readEntries(join(dir, 'live', name)).length)).toEqual([3])
    expect(tests.fails.status).toBe('failed')
    expect(readFileSync(join(dir, 'fails.yaml'), 'utf8')).toBe(EARLIER)
    expect(existsSync(join(dir, 'passes.yaml'))).toBe(true)
  })
})
