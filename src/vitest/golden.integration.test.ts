import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { stall } from '../../mock-llm/index.ts'
import { root, runVitest } from '../../test/support/nested-run.ts'
import { failureOf, host } from '../../test/support/toy/toy.ts'
import { expect, test } from './index.ts'

const NO_CI = { CI: undefined, TF_BUILD: undefined, JENKINS_URL: undefined, TEAMCITY_VERSION: undefined }

const echoed = (word) => `agent-troupe golden trace, version 1
prevents: a wrong echo

agent agent
  process
    process.start
  called by the test
    tool.call
    tool.result ok text="${word}"
`

function project(goldens = {}) {
  mkdirSync(join(root, '.cache'), { recursive: true })
  const dir = mkdtempSync(join(root, '.cache', 'golden-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  const folder = join(dir, 'e2e', '__goldens__')
  mkdirSync(folder, { recursive: true })
  const source = readFileSync(join(root, 'fixtures/nested/golden.case.ts'), 'utf8')
  writeFileSync(join(dir, 'e2e', 'a.test.ts'), source.replaceAll('../../', '../../../'))
  for (const [name, content] of Object.entries(goldens)) writeFileSync(join(folder, `${name}.a.test.ts.txt`), content)
  return {
    run: (args, env) => runVitest(['--dir', dir, ...args], { ...NO_CI, TROUPE_TRACE: 'off', ...env }),
    files: () =>
      Object.fromEntries(
        readdirSync(folder).map((file) => [file.split('.')[0], readFileSync(join(folder, file), 'utf8')]),
      ),
  }
}

test('a first run writes the goldens of the attempts that pass, and refuses a clash', async () => {
  const { run, files } = project()
  const { tests } = await run([])
  expect(files()).toEqual({
    left: echoed('one'),
    right: echoed('one'),
    retried: echoed('attempt 2'),
    shared: echoed('mine'),
  })
  expect(Object.keys(tests).filter((title) => tests[title].status !== 'passed')).toEqual([
    'extra fails later',
    'extra rival',
  ])
  expect(tests['extra rival'].text).toContain("'extra owner' has already used the golden trace 'shared'")
})

test('a change fails with a diff, and a CRLF or BOM checkout is no change', async () => {
  const goldens = { left: echoed('old'), right: `\uFEFF${echoed('one').replaceAll('\n', '\r\n')}` }
  const { run, files } = project(goldens)
  const { tests, output } = await run(['-t', 'basic'])
  expect(tests['basic left'].text).toContain('__goldens__/left.a.test.ts.txt\nIt prevents: a wrong echo')
  expect(output).toMatch(/- +tool.result ok text="old"\n\+ +tool.result ok text="one"/)
  expect(tests['basic right'].status).toBe('passed')
  expect(files()).toEqual(goldens)
})

test('-u updates a golden, but not one of a newer version', async () => {
  const newer = echoed('old').replace('version 1', 'version 2')
  const { run, files } = project({ left: echoed('old'), right: newer })
  const { tests } = await run(['-t', 'basic', '-u'])
  expect(tests['basic left'].status).toBe('passed')
  expect(tests['basic right'].text).toMatch(/of version 2, .* Upgrade agent-troupe/)
  expect(files()).toEqual({ left: echoed('one'), right: newer })
})

test('CI writes nothing, even with -u', async () => {
  const { run, files } = project({ left: echoed('old') })
  const { tests } = await run(['-t', 'basic', '-u'], { CI: 'true' })
  expect(tests['basic left'].text).toContain('does not match')
  expect(tests['basic right'].text).toMatch(/is missing.\n.*outside CI/)
  expect(files()).toEqual({ left: echoed('old') })
})

test('it says what keeps the troupe from rest', async ({ troupe }) => {
  const { agent } = await troupe.spawn({ agent: { host, script: [stall()] } })
  await agent.callTool('wake', { text: 'hi' })
  await agent.waitFor({ type: 'llm.request' })
  const error = await failureOf(expect(troupe).toMatchGoldenTrace('busy', { prevents: 'x', timeout: 50 }))
  expect(error.message).toMatch(/never came to rest.*agent is in a turn/s)
  await agent.interrupt()
})

test('a golden that proves nothing is not written under strict', async ({ troupe }) => {
  await expect(expect(troupe).toMatchGoldenTrace('empty', { prevents: 'x' })).rejects.toThrow("'empty' has no events")
})

test('misuse is refused', ({ troupe }) => {
  const options = { prevents: 'x' }
  for (const name of ['../up', 'a/b', 'a\\b', 'a.txt', '', undefined])
    expect(() => expect(troupe).toMatchGoldenTrace(name, options)).toThrow(/name is no path/)
  for (const given of [undefined, {}, { prevents: ' ' }])
    expect(() => expect(troupe).toMatchGoldenTrace('a', given)).toThrow(/needs the failure/)
  expect(() => expect(troupe).toMatchGoldenTrace('a', { ...options, fields: { fault: ['time'] } })).toThrow(/'time'/)
  expect(() => expect(troupe).not.toMatchGoldenTrace('a', options)).toThrow(/\.not/)
  expect(() => expect([]).toMatchGoldenTrace('a', options)).toThrow(/takes a troupe/)
})
