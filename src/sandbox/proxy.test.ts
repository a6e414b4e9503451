import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { hostname } from 'node:os'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { proxyEnv } from './env.ts'
import { startRefusingProxy } from './proxy.ts'

const echo = async (incoming, response) => {
  const { method, url, headers } = incoming
  response.setHeader('set-cookie', ['a=1', 'b=2'])
  response.writeHead(201).end(JSON.stringify({ method, url, headers, body: await text(incoming) }))
}

/** A proxy and a server behind it. `ask` goes to the proxy, as does a client that ignores NO_PROXY. */
async function setUp(ip = '127.0.0.1', answer = echo) {
  const attempts = []
  const proxy = await startRefusingProxy((attempt) => attempts.push(attempt))
  const server = createServer(answer).on('upgrade', ({ url }, socket) => {
    socket
      .on('error', () => {})
      .write(`HTTP/1.1 101 Yes\r\nconnection: upgrade\r\nupgrade: echo\r\nx-url: ${url}\r\n\r\n`)
    socket.pipe(socket)
  })
  await once(server.listen(0, ip), 'listening')
  onTestFinished(() => proxy.close().then(() => server.close().closeAllConnections()))
  const ask = (method, path, headers) => request(proxy.url, { method, path, headers, agent: false })
  return { attempts, proxy, server, ask, port: server.address().port }
}

const hasIpv6 = await new Promise((resolve) => {
  const probe = createServer().on('error', () => resolve(false))
  probe.listen(0, '::1', () => probe.close(() => resolve(true)))
})

test.for([
  ...['127.0.0.1', '0.0.0.0', '2130706433', '0x7f.1', 'LOCALHOST', 'localhost.', 'app.localhost', hostname()].map(
    (host) => [host, '127.0.0.1'],
  ),
  ...(process.platform === 'linux' ? [['127.8.9.10', '127.8.9.10']] : []),
  ...(hasIpv6 ? ['[::1]', '[::]', 'localhost'].map((host) => [host, '::1']) : []),
  ...(hasIpv6 ? [['[::ffff:127.0.0.1]', '127.0.0.1']] : []),
])('%s reaches a server on %s, by a request, a tunnel and an upgrade', async ([name, ip]) => {
  const { attempts, ask, port } = await setUp(ip)
  const host = `${name}:${port}`

  const plain = ask('PUT', `http://${host}/a/../b%2f?c=d`, { host, 'proxy-connection': 'close' })
  const [response] = await once(plain.end('héllo'), 'response')
  const seen = JSON.parse(await text(response))
  expect([response.statusCode, response.headers['set-cookie']]).toEqual([201, ['a=1', 'b=2']])
  expect(seen).toMatchObject({ method: 'PUT', url: '/a/../b%2f?c=d', headers: { host }, body: 'héllo' })
  expect(seen.headers).not.toHaveProperty('proxy-connection')

  const [, tunnel] = await once(ask('CONNECT', host).end(), 'connect')
  tunnel.write('GET /inside HTTP/1.0\r\n\r\n')
  expect(await text(tunnel)).toContain('"url":"/inside"')

  const upgrading = ask('GET', `ws://${host}/live`, { connection: 'upgrade', upgrade: 'echo' })
  const [upgraded, socket] = await once(upgrading.end(), 'upgrade')
  expect([upgraded.headers['x-url'], await text(socket.end('ping'))]).toEqual(['/live', 'ping'])
  expect(attempts).toEqual([])
})

test.for([['127.0.0.1', ['0.0.0.0', 'localhost.']], ...(hasIpv6 ? [['::1', ['[::1]', '[::]']]] : [])])(
  "Node's own clients get through to %s with the variables of an agent",
  async ([ip, hosts]) => {
    const { attempts, proxy, port } = await setUp(ip)
    const code = `for (const host of ${JSON.stringify(hosts)}) {
    const url = 'http://' + host + ':${port}/'
    console.log((await fetch(url)).status, await new Promise((done) => http.get(url, (r) => done(r.resume().statusCode))))
  }`
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', code], { env: proxyEnv(proxy.url) })

    expect([stdout, attempts]).toEqual(['201 201\n201 201\n', []])
  },
)

test("NO_PROXY has no address in brackets, on which Python's httpx fails", () => {
  expect(proxyEnv('').NO_PROXY).not.toContain('[')
})

test('an answer is passed on as it comes, and the server sees its client leave', async () => {
  const left = Promise.withResolvers()
  const { ask, port } = await setUp('127.0.0.1', (_, response) => response.on('close', left.resolve).write('first'))

  const [response] = await once(ask('GET', `http://127.0.0.1:${port}`).end(), 'response')

  expect(String(await once(response, 'data'))).toBe('first')
  response.destroy()
  await left.promise
})

test('a server that has gone is an error for the client, and no refusal', async () => {
  const { attempts, ask, port, server } = await setUp()
  await once(server.close(), 'close')

  await expect(once(ask('GET', `http://127.0.0.1:${port}/`).end(), 'response')).rejects.toThrow('socket hang up')
  const [{ statusCode }, socket] = await once(ask('CONNECT', `127.0.0.1:${port}`).end(), 'connect')
  socket.destroy()
  expect([statusCode, attempts]).toEqual([502, []])
})

test('a request for the proxy itself does not go in a circle', async () => {
  const { ask, proxy } = await setUp()
  const [{ statusCode }] = await once(ask('GET', `${proxy.url}/`).end(), 'response')
  expect(statusCode).toBe(403)
})
