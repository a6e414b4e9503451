import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { startCli } from '../../test/support/cli.ts'
import { root, startVitest } from '../../test/support/nested-run.ts'
import { scratchDir } from '../../test/support/scratch.ts'

const FILES = ['one.test.ts', 'two.test.ts']
const CONFIG = 'export default { test: { server: { deps: { external: [/[/]dist[/]/] } } } }'
const LIST_ATTACHMENTS = `import { writeFileSync } from 'node:fs'
export default class {
  found = []
  onTestCaseResult(test) {
    for (const { attachment } of test.annotations()) this.found.push({ title: test.name, path: attachment.path })
  }
  onTestRunEnd() { writeFileSync('attachments.json', JSON.stringify(this.found)) }
}`

/** A fresh checkout of a project with two test files. Returns a function that runs Vitest there. */
function checkOut(dir) {
  rmSync(dir, { recursive: true, force: true })
  mkdirSync(join(dir, 'fixtures/nested'), { recursive: true })
  writeFileSync(join(dir, 'fixtures/nested/vitest.config.ts'), CONFIG)
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }')
  writeFileSync(join(dir, 'list-attachments.js'), LIST_ATTACHMENTS)
  const cases = JSON.stringify(join(root, 'fixtures/nested/reports.case.ts'))
  for (const file of FILES) writeFileSync(join(dir, file), `import ${cases}`)
  return (args, env) => startVitest(['run', ...args], { cwd: dir, env: { TROUPE_TRACE_DIR: '', ...env } })
}

describe('two shards, merged', () => {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'shards-')))
  // As on GitHub, every machine has its checkout at the same path, and none sees another's.
  const project = join(scratch, 'project')
  const read = (file) => readFileSync(join(project, file), 'utf8')
  const shards = []
  let merged = { exitCode: 0, all: '' }

  beforeAll(async () => {
    const { steps } = parse(readFileSync(join(root, '.github/workflows/ci.yml'), 'utf8')).jobs.e2e
    const upload = steps.find(({ uses }) => uses?.startsWith('actions/upload-artifact')).with
    const paths = upload.path.split('\n').filter((path) => path && (upload['include-hidden-files'] || path[0] !== '.'))
    const artifacts = join(scratch, 'artifacts')
    for (const shard of [1, 2]) {
      const summary = join(scratch, `summary-${shard}.md`)
      const { all } = await checkOut(project)(
        [`--shard=${shard}/2`, '--reporter=default', '--reporter=blob', '--reporter=github-actions'],
        { GITHUB_STEP_SUMMARY: summary },
      )
      shards.push({ output: all, summary: readFileSync(summary, 'utf8') })
      for (const path of paths) cpSync(join(project, path), join(artifacts, path), { recursive: true })
    }
    const vitest = checkOut(project)
    cpSync(artifacts, project, { recursive: true })
    merged = await vitest([
      '--merge-reports',
      ...['default', 'json', 'junit', './list-attachments.js'].map((name) => `--reporter=${name}`),
      '--outputFile.json=report.json',
      '--outputFile.junit=junit.xml',
    ])
  }, 90_000)
  afterAll(() => rmSync(scratch, { recursive: true }))

  test("the merged report's attachments are both shards' traces", async () => {
    const attachments = JSON.parse(read('attachments.json'))
    const broken = attachments.filter(({ title }) => title === 'broken')
    const shown = await Promise.all(broken.map(({ path }) => startCli(project, ['show', path])))

    expect(merged.exitCode).toBe(1)
    expect(merged.all).toContain('6 failed | 4 passed | 2 expected fail')
    expect(attachments.filter(({ path }) => !existsSync(path))).toEqual([])
    expect(shown.map(({ stdout }) => stdout).sort()).toEqual(
      FILES.map((file) => expect.stringMatching(`^FAILED  ${file} > broken\n[^]*hello from ${file}[^]*it broke$`)),
    )
  })

  test.for(['.vitest/attachments', 'test-results', '.'])('troupe show %s finds each trace once', async (folder) => {
    const { stdout } = await startCli(project, ['show', folder])
    expect(stdout.match(/^FAILED .* > broken$/gm).sort()).toEqual(FILES.map((file) => `FAILED  ${file} > broken`))
  })

  test('the terminal, JUnit and JSON name the trace of each failed attempt, and no other', () => {
    const attempts = { broken: 1, sound: 0, flaky: 1, hopeless: 2, 'not worth a retry': 1, 'known to fail': 0 }
    const tests = JSON.parse(read('report.json')).testResults.flatMap((file) => file.assertionResults)
    const traces = tests.flatMap(({ meta }) => meta.troupeTraces ?? [])
    const properties = [...read('junit.xml').matchAll(/<property name="trace" value="troupe show (.*?)"/g)]

    expect(Object.fromEntries(tests.map(({ title, meta }) => [title, meta.troupeTraces?.length ?? 0]))).toEqual(
      attempts,
    )
    expect(traces.filter((file) => !existsSync(join(project, file)))).toEqual([])
    expect(properties.map(([, dir]) => join(dir, 'trace.jsonl')).sort()).toEqual(traces.sort())
    for (const output of [shards[0].output, merged.all]) expect(output).toMatch(/↳ troupe show test-results.broken-/)
  })

  test("the test's own error and its trace name the host's version", () => {
    expect(merged.all).toMatch(/it broke\n\nHosts: +toy 1\.0\.0\n[\s\S]*process\.start +pid \d+ +toy 1\.0\.0/)
  })

  test("a job summary has the tests whose last attempt failed, and then Vitest's own", () => {
    for (const { summary } of shards) {
      expect(summary.match(/(?<=^## ).*/gm)).toEqual(['broken', 'hopeless', 'not worth a retry', 'Vitest Test Report'])
      expect(summary).toMatch(/```mermaid\nsequenceDiagram\n[^`]*Note over a0: hello from/)
      expect(summary).toContain('attempt 2')
      expect(summary).not.toContain('attempt 1')
    }
  })
})

test('a long folder name is no obstacle, and a report that cannot be written changes no result', async () => {
  const dir = scratchDir()
  const traces = 'x'.repeat(220)
  const vitest = checkOut(dir)
  writeFileSync(
    join(dir, 'odd.test.ts'),
    `import { rmSync } from 'node:fs'
    import { test } from ${JSON.stringify(join(root, 'dist/src/vitest/index.js'))}
    test('tidy', ({ troupe }) => rmSync('${traces}', { recursive: true }))
    test('sound', ({ troupe }) => {})
    test('broken', ({ troupe }) => { throw new Error('it broke') })`,
  )

  const { all } = await vitest(['odd', '--reporter=default', '--reporter=./list-attachments.js'], {
    TROUPE_TRACE: 'on',
    TROUPE_TRACE_DIR: traces,
    GITHUB_STEP_SUMMARY: join(dir, 'missing', 'summary.md'),
  })
  const attachments = JSON.parse(readFileSync(join(dir, 'attachments.json'), 'utf8'))

  expect(attachments.map(({ title, path }) => [title, existsSync(path)])).toEqual([
    ['sound', true],
    ['broken', true],
  ])
  expect(all).toContain("agent-troupe cannot attach a trace to Vitest's report")
  expect(all).toContain('agent-troupe cannot write the job summary')
  expect(all).toContain('1 failed | 2 passed')
  expect(all).not.toMatch(/Failed Suites|Unhandled/)
})

test('a failed replay is in the job summary', async () => {
  const dir = scratchDir()
  const vitest = checkOut(dir)
  const summary = join(dir, 'summary.md')
  writeFileSync(
    join(dir, 'replay.test.ts'),
    `import { command } from ${JSON.stringify(join(root, 'dist/src/index.js'))}
    import { test } from ${JSON.stringify(join(root, 'dist/src/vitest/index.js'))}
    const host = command({ command: 'cat' })
    const system = {
      agents: { a: { host }, b: { host } },
      messages: { sent: () => false, delivered: () => false },
      guarantees: ['delivery'],
      operations: { send: () => Promise.reject(new Error('no route')) },
    }
    test('sends', ({ replay }) => replay(system, [{ do: 'send', on: 'a', peer: 'b', text: 'm1' }]))`,
  )

  await vitest(['replay'], { GITHUB_STEP_SUMMARY: summary })

  expect(readFileSync(summary, 'utf8')).toMatch(/^## sends$.*no route.*troupe show test-results/ms)
})
