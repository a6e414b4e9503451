import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { repeat, text, toolCall } from '../../../mock-llm/index.ts'
import { runVitest } from '../../../test/support/nested-run.ts'
import { host } from '../../../test/support/toy/toy.ts'
import { command } from '../../hosts/command/index.ts'
import { testInfo } from '../../vitest/report.ts'
import { createTroupe, openTroupe } from '../open-troupe.ts'
import { findArrows } from './arrows.ts'
import { findTraces, readTrace } from './read.ts'
import { requestReader } from './requests.ts'

let dir = ''
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), 'traces-'))
  vi.stubEnv('TROUPE_TRACE_DIR', dir)
  vi.stubEnv('TROUPE_TRACE', 'on')
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(dir, { recursive: true })
})

test('a trace is readable while it is written, on one clock, with no secret or path in it', async () => {
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({
    a: { host, env: { DB_SECRET: 'swordfish-42' }, script: [toolCall('env'), text('done')] },
  })
  await a.callTool('print', { text: `in ${a.cwd} of ${process.cwd()}\n` })
  await a.waitFor({ type: 'output' })
  await a.prompt('Show the variables')
  const [file] = findTraces(dir)

  const early = await readTrace(file)
  await a.kill()
  await troupe.close()
  const { records, status } = await readTrace(file)

  expect([early.status, early.records.at(-1).type, status]).toEqual(['unfinished', 'call.end', 'passed'])
  expect(records.map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      'call.start',
      'process.start',
      'llm.request',
      'llm.response',
      'tool.result',
      'fault',
      'process.exit',
    ]),
  )
  expect(records.find(({ type }) => type === 'output').text).toBe('in <home>/work/a of <project>')
  expect(records.map(({ t }) => t)).toEqual(records.map(({ t }) => t).sort((x, y) => x - y))
  const written = readFileSync(file, 'utf8')
  expect(written).toContain('DB_SECRET')
  for (const secret of ['swordfish-42', troupe.home, process.cwd()]) expect(written).not.toContain(secret)
})

test("a failure's source is the test's line, and not one of a stack that it quotes", async () => {
  const program = join(dir, 'crash.mjs')
  writeFileSync(program, "process.stdin.on('data', () => { throw new Error('boom') })")
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host: command({ command: program }) } })

  await expect(a.prompt('hi')).rejects.toThrow(/at .*crash\.mjs:1/)
  await troupe.close().catch(() => {})

  const { records } = await readTrace(findTraces(dir)[0])
  expect(records.find(({ type }) => type === 'failure').source.file).toMatch(/start\.integration\.test\.ts$/)
})

test('a request is stored once, and can be put together again', async () => {
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host, script: [repeat(text('ok'))] } })
  for (let turn = 0; turn < 30; turn++) await a.prompt(`${turn} ${'word '.repeat(400)}`)
  const [file] = findTraces(dir)

  const { records } = await readTrace(file)
  const seen = requestReader(records)(records.findLast(({ type }) => type === 'llm.request'))

  expect(seen).toMatchObject({ messages: a.llm.requests.at(-1).messages, newFrom: 57 })
  // Each prompt three times: as a message, as the request's text, and in what the request added.
  expect(statSync(file).size).toBeLessThan(30 * 2000 * 4)
})

test("the test's description of its messages is in the trace, also for its own calls", async () => {
  const messages = {
    sent: ({ name, args }) => name === 'echo' && { key: args.text, to: 'b' },
    delivered: ({ type, text }) => type === 'message.user' && text.toUpperCase(),
  }
  await using troupe = await createTroupe({ messages })
  const { a, b } = await troupe.spawn({ a: { host }, b: { host, script: [text('ok')] } })
  await a.callTool('echo', { text: 'PING' })
  await b.prompt('ping')

  const { records, header } = await readTrace(findTraces(dir)[0])

  expect(findArrows(records, header.described)).toMatchObject([
    { from: 'a', to: 'b', status: 'delivered', guess: false },
  ])
})

test('a description that throws fails the test', async () => {
  const troupe = await createTroupe({ messages: { sent: ({ args }) => args.a.b, delivered() {} } })
  const { a } = await troupe.spawn({ a: { host } })
  await expect(a.callTool('echo')).rejects.toThrow('`messages` option failed on a tool.call of a: TypeError')
  await expect(troupe.close()).rejects.toThrow('`messages` option failed')
})

test('a bad setting is named, and a folder that cannot be written costs only the trace', async () => {
  writeFileSync(join(dir, 'file'), '')
  vi.stubEnv('TROUPE_TRACE_DIR', join(dir, 'file'))
  const warn = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  await (await createTroupe()).close()
  const warnings = warn.mock.calls.flat()
  warn.mockRestore()
  expect(warnings).toEqual([expect.stringContaining('cannot write a trace')])

  vi.stubEnv('TROUPE_TRACE', 'maybe')
  await expect(createTroupe()).rejects.toThrow("TROUPE_TRACE must be on or off, got 'maybe'")
})

test("a test's next run also removes the traces of its earlier retries", async () => {
  vi.stubEnv('TROUPE_TRACE', '')
  const attempt = async (retryCount, status) => {
    const troupe = await openTroupe({}, testInfo({ id: '1', name: 'flaky', file: {}, result: { retryCount } }))
    await troupe.close()
    troupe.endTrace(status)
  }
  for (const retry of [0, 1, 2]) await attempt(retry, 'failed')
  expect(readdirSync(dir)).toHaveLength(3)

  await attempt(0, 'passed')

  expect(readdirSync(dir)).toEqual([])
})

test('under Vitest a failed test keeps its trace and prints a timeline, unless that is turned off', {
  timeout: 90_000,
}, async () => {
  const args = ['fixture.case', '-t', '^(prints|own failure|crash)$']
  const { tests } = await runVitest(args, { TROUPE_TRACE_DIR: dir })

  expect(readdirSync(dir).map((name) => name.slice(0, -7))).toEqual(['crash', 'own-failure'])
  const [, shown] = /Timeline:\n[\s\S]*!.*process\.exit +code 1 \(unexpected\)[\s\S]*Trace: +troupe show (\S+)/.exec(
    tests.crash.text,
  )
  expect(await readTrace(join(shown, 'trace.jsonl'))).toMatchObject({ status: 'failed', header: { title: 'crash' } })
  const own = await readTrace(findTraces(dir)[1])
  expect(own.records.filter(({ type }) => type === 'failure')).toMatchObject([{ text: 'my own error' }])

  const off = await runVitest(args, { TROUPE_TRACE_DIR: join(dir, 'off'), TROUPE_TRACE: 'off' })
  expect([existsSync(join(dir, 'off')), off.tests.crash.text.includes('Timeline')]).toEqual([false, false])
})
