import { once } from 'node:events'
import { createServer } from 'node:http'
import { Command } from 'commander'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startCli } from '../../../../test/support/cli.ts'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { addProbeCommand } from './command.ts'
import { parseFlags } from './flags.ts'

const PASSWORD = 'sé:same'
const CONNECTED = { type: 'server.connected' }

async function serve(handle) {
  const paths = []
  const server = createServer((request, response) => {
    paths.push(request.url)
    handle(request, response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  onTestFinished(close)
  return { url: `http://127.0.0.1:${server.address().port}`, paths, close }
}

const page = (response) => response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end('<html>')

/** Answers like opencode, and calls `then` once `events` are on their way. */
function serveOpencode(version, events, then = () => {}) {
  return serve(({ url, headers }, response) => {
    if (headers.authorization !== `Basic ${Buffer.from(`opencode:${PASSWORD}`).toString('base64')}`) {
      return response.writeHead(401).end()
    }
    if (url === (version === 1 ? '/global/health' : '/api/info')) {
      return response.writeHead(200, { 'content-type': 'application/json' }).end(`{"version":"${version}.0.0"}`)
    }
    if (url === '/api/session/in-b') return response.end('{"data":{"location":{"directory":"/b"}}}')
    if (!events || !url.includes('/event')) return page(response)
    const data = events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.write(`: heartbeat\n\n${data.join('')}`, () => then(response))
  })
}

/** In this process, since starting the command for each case would take most of the file's time. */
async function probe({ url }, args = [], env = { OPENCODE_SERVER_PASSWORD: PASSWORD }) {
  const program = new Command().exitOverride()
  addProbeCommand(program, undefined)
  vi.stubEnv('OPENCODE_SERVER_PASSWORD', env.OPENCODE_SERVER_PASSWORD)
  using log = vi.spyOn(console, 'log').mockReturnValue()
  const error = await program.parseAsync(['probe', '--attach', url, ...args], { from: 'user' }).then(
    () => undefined,
    (reason) => reason,
  )
  vi.unstubAllEnvs()
  return { exitCode: error ? 1 : 0, stdout: log.mock.calls.join('\n'), stderr: error?.message ?? '' }
}

const failure = (message) => ({ exitCode: 1, stderr: expect.stringMatching(message) })

test.for([
  [1, ['--directory', '/a b&c'], '/event?directory=%2Fa%20b%26c', { type: 'wanted' }],
  [1, ['--global'], '/global/event', { directory: '/a', payload: { type: 'wanted' } }],
  [2, ['--directory', '/a/'], '/api/event', { type: 'wanted', location: { directory: '/a' } }],
  [2, ['--global'], '/api/event', { type: 'wanted', location: { directory: '/b' } }],
])('v%i with %j reads %s and prints the event', async ([version, args, path, event]) => {
  const server = await serveOpencode(version, [CONNECTED, 'not JSON', event])

  const { exitCode, stdout, stderr } = await probe({ url: `${server.url}/` }, [...args, '--event', 'wanted'])

  expect(stdout.split('\n')).toEqual([
    expect.stringContaining(`Watching opencode v${version} at ${server.url} for wanted`),
    `Saw wanted: ${JSON.stringify(event)}`,
  ])
  expect([exitCode, stderr, server.paths.at(-1)]).toEqual([0, '', path])
})

test('the command itself prints the event and exits with 0', async () => {
  const { url } = await serveOpencode(2, [CONNECTED])

  const run = await startCli(scratchDir(), ['probe', '--attach', url], { OPENCODE_SERVER_PASSWORD: PASSWORD })

  expect(run).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Saw server.connected'), stderr: '' })
})

test('a timeout says what came instead, and an event of another directory does not count', async () => {
  const elsewhere = { type: 'wanted', location: { directory: '/b' } }
  const server = await serveOpencode(2, [
    CONNECTED,
    elsewhere,
    { type: 'wanted', data: { sessionID: 'in-b' } },
    { type: '\u001b[2J' },
  ])

  expect(await probe(server, ['--event', 'wanted', '--directory', '/a', '--timeout', '3'])).toMatchObject({
    exitCode: 1,
    stderr: String.raw`Timed out after 3 s without wanted. Seen: server.connected, wanted in /b (2), \u001b[2J.`,
  })
})

test('the timeout also covers a server that never answers', async () => {
  expect(await probe(await serve(() => {}), ['--timeout', '0.1'])).toMatchObject(
    failure(/^Timed out after 0.1 s.*never opened its event stream/),
  )
})

test('--password beats the variable, and a wrong one is told from a missing one', async () => {
  const server = await serveOpencode(2, [CONNECTED])

  const wrong = await probe(server, ['--password', 'guess'])

  expect(wrong).toMatchObject(failure(/refused the password \(HTTP 401\)/))
  expect(wrong.stdout + wrong.stderr).not.toContain('guess')
  expect(await probe(server, [], {})).toMatchObject(failure(/wants a password/))
})

test.for(['end', 'destroy'])('a stream that the server closes with %s() fails at once', async (close) => {
  const server = await serveOpencode(1, [CONNECTED], (response) => response[close]())

  expect(await probe(server, ['--event', 'wanted'])).toMatchObject(
    failure(/closed the stream before any wanted\. Seen/),
  )
})

test('a refused connection says so', async () => {
  const server = await serve(() => {})
  await server.close()

  expect(await probe(server)).toMatchObject(failure(/^Could not reach .*: the connection was refused/))
})

test('a web page is neither opencode nor an event stream', async () => {
  const site = await serve((_request, response) => page(response))

  expect(await probe(site)).toMatchObject(failure(/is not an opencode server.*HTTP 200 \(text\/html\)/))
  expect(await probe(await serveOpencode(1))).toMatchObject(failure(/\(text\/html\), which is not an event stream/))
})

test('a redirect is reported and not followed', async () => {
  const other = await serveOpencode(2, [CONNECTED])
  const server = await serve(({ url }, response) => response.writeHead(302, { location: other.url + url }).end())

  expect(await probe(server)).toMatchObject(failure(/is not an opencode server.*HTTP 302/))
  expect(other.paths).toEqual([])
})

test('--self-test with no opencode says how to install it', async () => {
  expect(await startCli(scratchDir(), ['probe', '--self-test'])).toMatchObject(failure(/troupe install opencode/))
})

test.for([
  [{}, /^Give --attach <url>/],
  [{ attach: 'localhost:1' }, /^--attach: expected the server's base URL/],
  [{ attach: 'http://127.0.0.1:1/?a' }, /^--attach: expected the server's base URL/],
  [{ attach: 'http://me:secret@127.0.0.1:1' }, /^--attach: leave the password out of the URL(?!.*secret)/],
  [{ timeout: '0' }, /^--timeout: expected seconds/],
  [{ timeout: '5s' }, /^--timeout: expected seconds/],
  [{ timeout: '9999999' }, /^--timeout: expected seconds/],
  [{ event: '' }, /^--event: expected/],
  [{ directory: '' }, /^--directory: expected/],
  [{ directory: '/a', global: true }, /^--global watches every directory/],
  [{ selfTest: '3' }, /^--self-test: expected the opencode version/],
  [{ selfTest: true, attach: 'http://127.0.0.1:1' }, /takes no --attach/],
])('the flags %j are refused', ([flags, message]) => {
  expect(() => parseFlags(flags, {})).toThrow(message)
})
