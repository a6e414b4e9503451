import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startMockLlm } from '../../mock-llm/index.ts'
import { printed, startCli } from '../../test/support/cli.ts'
import { scratchDir } from '../../test/support/scratch.ts'

function start(...args) {
  const dir = scratchDir()
  writeFileSync(join(dir, 'a.yaml'), 'version: 1\nsteps:\n- text: one\n- when: later\n  steps: [text: two]')
  const child = startCli(dir, ['mock', ...args])
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

async function serve() {
  const child = start('a.yaml')
  const [ready] = await once(child.stdout, 'data')
  const url = `${/^Mock LLM ready at (\S+)\n/.exec(ready)[1]}/v1/chat/completions`
  const post = (body) => fetch(url, { method: 'POST', body })
  const ask = (content) => post(JSON.stringify({ model: 'm', messages: [{ role: 'user', content }] }))
  return { child, url, post, ask }
}

test.for(['SIGINT', 'SIGTERM'])('prints a line for each request, and the unused steps on %s', async (signal) => {
  const { child, ask } = await serve()
  await ask('hi\n\u001b[2J\u202e')
  child.kill(signal)

  const { stdout, stderr, exitCode } = await child
  expect(stdout.split('\n').slice(1)).toEqual([
    String.raw`#0 POST /v1/chat/completions 'hi\n\x1B[2J\u202e' -> 200 replied script[0] text('one')`,
    'Stopped. Model requests: 1, failures: 0, unused steps: 1',
    expect.stringContaining("text('two')"),
  ])
  expect([exitCode, stderr]).toEqual([0, ''])
})

test('reports a failure at once, serves on, and exits with 1', async () => {
  const { child, ask } = await serve()
  const reported = once(child.stderr, 'data')
  await ask('hi')
  await ask('unforeseen')
  expect(String(await reported)).toMatch(/has no step for.*unforeseen/s)
  expect((await ask('later')).status).toBe(200)
  child.kill('SIGTERM')
  expect((await child).exitCode).toBe(1)
})

test('huge and broken bodies are refused and printed, and take no step', async () => {
  const { child, url, post, ask } = await serve()
  const logged = printed(child, '-> 400 The body is not JSON')
  const size = 64 * 1024 * 1024 + 1
  for (const [headers, sent] of [
    [{ 'content-length': size }, 1],
    [{}, size],
  ]) {
    const upload = request(url, { method: 'POST', headers })
    upload.write(Buffer.alloc(sent))
    expect(await once(upload, 'response')).toMatchObject([{ statusCode: 413 }])
    upload.destroy()
  }
  expect((await post('\u001b[2J')).status).toBe(400)
  await logged
  expect(await (await ask('hi')).text()).toContain('"one"')
  child.kill('SIGTERM')
  expect(await child).toMatchObject({ exitCode: 0, stdout: expect.not.stringContaining('\u001b') })
})

test.for([
  ['nope.yaml', /^The script file 'nope.yaml' does not exist/],
  ['a.yaml --port 65536', /^--port: expected an integer from 0 to 65535, but got '65536'/],
  ['a.yaml --port 1e3', /^--port: expected an integer/],
  ['a.yaml --port TAKEN', /^Port \d+ is in use/],
])('`troupe mock %s` says what is wrong', async ([line, message]) => {
  await using other = await startMockLlm()
  const result = await start(...line.replace('TAKEN', new URL(other.url).port).split(' '))
  expect(result).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringMatching(message) })
})
