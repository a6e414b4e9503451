import { once } from 'node:events'
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { call, header, heard, stamped, writeTrace } from '../../test/support/trace-records.ts'
import { readTrace } from '../features/trace/read.ts'

const main = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url))
const show = (...args) => execa(process.execPath, [main, 'show', ...args], { cwd: dir, reject: false })
const hostile = '```\n<img src=x>; %%{init}%% \u001b[2J end'
const records = stamped(
  call('planner', { to: 'worker', message: 'build it' }),
  heard('worker', 'From planner: build it'),
  { type: 'output', agent: 'worker', stream: 'stdout', text: 'compiling' },
  { type: 'message.assistant', agent: 'worker', text: hostile },
  call('worker', { to: 'planner', message: 'all green' }),
  { type: 'failure', text: 'planner never heard back\nsecond line' },
  { type: 'end', status: 'failed' },
)

let dir = ''
let file = ''
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), 'show-'))
  mkdirSync(join(dir, 'test-results/one'), { recursive: true })
  file = writeTrace(join(dir, 'test-results/one/trace.jsonl'), [header({ title: '<b>a</b> test' }), ...records])
})
afterEach(() => rmSync(dir, { recursive: true }))

test('the timeline has the arrows and the failure, and text stays text', async () => {
  const { stdout } = await show()

  expect(stdout).toMatch(/^FAILED {2}<b>a<\/b> test\n.*planner +tool\.call .* -> worker \(guess\)\n/)
  expect(stdout).toMatch(/all green.* -> planner NEVER ARRIVED[\s\S]*second line/)
  expect(stdout).not.toContain('compiling')
  expect(stdout).not.toContain('\u001b')
})

test('filters narrow it, and one that can match nothing is refused', async () => {
  const types = async (...args) => (await show(file, ...args)).stdout.match(/(?<=^.{8} {2}\w+ +)[a-z.]+/gm)

  expect(await types('--agent', 'worker', '--type', 'tool,output')).toEqual(['output', 'tool.call', 'tool.result'])
  expect(await types('--grep', 'BUILD IT')).toEqual(['tool.call', 'message.user'])
  expect(await show(file, '--agent', 'wroker')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('The agents are: planner, worker'),
  })
})

test('a transcript has a diagram, keeps text inside its blocks, and never replaces a trace', async () => {
  await show(file, '--markdown', 'out/t.md')
  const markdown = readFileSync(join(dir, 'out/t.md'), 'utf8')
  const [, diagram] = /```mermaid\n([\s\S]*?)\n```/.exec(markdown)

  expect(markdown).toMatch(/^## \\<b\\>a/)
  expect(diagram).toContain('a0->>a1: build it (guess)')
  expect(diagram).toContain('a1-xa0: NEVER ARRIVED all green')
  expect(diagram.replace(/#\d+;|-+>>/g, '')).not.toMatch(/[<>%;`]/)
  expect(markdown).toMatch(/````text\n[\s\S]*```\\n<img[\s\S]*\n````\n$/)
  expect((await show('--markdown', file)).stderr).toContain('is a trace, and would be overwritten')
})

test.for(['--html', '--markdown'])('%s replaces its own file, and no other', async (flag) => {
  const own = '## Notes\n\n```\nmy own work\n```\n'
  writeFileSync(join(dir, 'own.md'), own)

  const [refused] = await Promise.all([show(file, flag, 'own.md'), show(file, flag, 'report')])

  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('troupe show did not write it') })
  expect(readFileSync(join(dir, 'own.md'), 'utf8')).toBe(own)
  expect(await show(file, flag, 'report')).toMatchObject({ exitCode: 0, stdout: 'Wrote report' })
})

test('a trace that is cut anywhere opens up to its last whole event, and says so', async () => {
  const whole = readFileSync(file)
  for (let length = whole.length - 2; length > whole.indexOf('\n'); length -= 37) {
    truncateSync(file, length)
    const trace = await readTrace(file)
    expect(trace.records).toEqual(records.slice(0, whole.toString('utf8', 0, length + 1).split('\n').length - 2))
    expect(trace.notice).toContain('up to its last whole event')
  }
  expect((await show(file)).stdout).toMatch(/^UNFINISHED[\s\S]*up to its last whole event/)
})

test('a byte order mark and CRLF make no difference, and a damaged line is counted', async () => {
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replace('\n', '\n{oops\n').replaceAll('\n', '\r\n')}`)
  expect(await readTrace(file)).toMatchObject({
    records,
    status: 'failed',
    notice: 'Damaged lines that were passed over: 1.',
  })
})

test('a record that lacks what is needed to show it counts as damaged, and a header needs no title', async () => {
  const broken = [
    { type: 'failure' },
    { type: 'message.user', agent: 'worker', source: 'user' },
    { type: 'tool.result', agent: 'worker', text: null },
    { type: 'tool.call', name: 'tell' },
    { type: 'llm.request', agent: 'worker' },
    { type: 'fault', agent: null },
    { type: 'call.end', error: 1 },
    { type: 'end' },
  ]
  writeTrace(file, [header({ title: undefined }), ...stamped(broken, { type: 'end', status: 'failed' })])

  for (const flags of [[], ['--markdown']])
    expect(await show(...flags)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('passed over: 8.') })
})

test.for([
  ['', /is not an agent-troupe trace/],
  ['{"name":"package"}', /is not an agent-troupe trace/],
  ['\u0000\u0001\n\u0002', /is not an agent-troupe trace/],
  [`${JSON.stringify(header({ version: 2 }))}\n`, /version 2, and this agent-troupe reads up to 1\. Upgrade/],
])('a file that cannot be shown gets a clear error (%#)', async ([content, message]) => {
  writeFileSync(file, content)
  expect(await show(file)).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringMatching(message) })
})

test('--follow prints each whole record as it is written, and ends with the trace', async () => {
  writeTrace(file, [header()])
  const following = show(file, '--follow')
  await once(following.stderr, 'data')
  const line = `${JSON.stringify(records[2])}\n`

  appendFileSync(file, `${JSON.stringify(records[0])}\n${line.slice(0, 20)}`)
  await once(following.stdout, 'data')
  appendFileSync(file, `${line.slice(20)}${JSON.stringify(records.at(-1))}\n`)

  expect(await following).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/tool\.call.*\n.*From planner: build it\n.*end +failed$/),
  })
})

test('--follow on a folder picks up traces that start later', async () => {
  const following = show('later', '--follow')
  await once(following.stderr, 'data')
  mkdirSync(join(dir, 'later/two'))
  writeTrace(join(dir, 'later/two/trace.jsonl'), [header({ title: 'second' }), records[2]])

  const lines = []
  for await (const line of following) if (lines.push(line) === 2) following.kill()

  expect(lines).toEqual(['== second', expect.stringContaining('From planner')])
})

test('a trace without a description gets a draft of one, beside its events', async () => {
  const { stdout, stderr } = await show()
  writeTrace(file, [header({ described: true }), ...records])

  expect(stderr).toContain("sent: ({ name, args }) => name === 'tell' && { key: args?.message, to: args?.to },")
  expect(stdout).not.toContain('draft')
  expect((await show()).stderr).toBe('')
})
