import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect, Server } from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { text } from '../../mock-llm/index.ts'
import { failureOf, host, toy } from '../../test/support/toy/toy.ts'
import { createTroupe } from '../features/open-troupe.ts'

// So that no request leaves the machine even if the proxy is broken, a loopback address plays the outside.
vi.mock('../sandbox/local-address.ts', async (importOriginal) => {
  const { localAddresses } = await importOriginal()
  return { localAddresses: (host) => (host === '127.0.0.2' ? [] : localAddresses(host)) }
})

// Only Linux has 127.0.0.2 without setting it up, and Node obeys the proxy variables from 22.21 on.
const canStandIn = process.platform === 'linux' && process.allowedNodeEnvironmentFlags.has('--use-env-proxy')

/** Stands in for a service. On 127.0.0.2 it counts as outside. */
async function standIn(ip = '127.0.0.2') {
  const seen = { connections: 0, address: '' }
  const server = createServer((_, response) => response.end('reached')).on('connection', () => seen.connections++)
  await once(server.listen(0, ip), 'listening')
  onTestFinished(() => void server.close())
  return Object.assign(seen, { address: `${ip}:${server.address().port}` })
}

const run = async (agent, code) => (await agent.callTool('run', { args: ['-e', code] })).text
const fetchFrom = (agent, url) =>
  run(agent, `fetch('${url}').then((r) => r.ok ? r.text() : 'failed', () => 'failed').then(console.log)`)
const envOf = async (agent) => JSON.parse((await agent.callTool('env', {})).text)
const refusals = ({ events }) => events.filter(({ type }) => type === 'network.refused')

test.runIf(canStandIn).for(['http', 'https'])('an outside %s request fails the test at once', async (scheme) => {
  const outside = await standIn()
  const troupe = await createTroupe()
  const { a, b } = await troupe.spawn({ a: { host }, b: { host } })
  const elsewhere = failureOf(a.waitFor({ type: 'turn.end' }))

  const { message } = await failureOf(fetchFrom(b, `${scheme}://${outside.address}/v1?key=secret`))

  expect(message).toMatch(new RegExp(`^b tried to reach (http://)?${outside.address}.*\n.*allowRefusedNetwork`))
  expect(message).not.toContain('secret')
  expect((await elsewhere).message).toBe(message)
  await expect(troupe.close()).rejects.toThrow(message)
  expect(outside.connections).toBe(0)
})

test.runIf(canStandIn)('allowRefusedNetwork still refuses, after a restart too, and loopback is open', async () => {
  const [outside, local] = [await standIn(), await standIn('127.0.0.1')]
  await using troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host, allowRefusedNetwork: true } })
  await a.restart()
  const url = `http://user:secret@${outside.address}/v1/things?key=secret`

  expect(await run(a, `http.get('${url}', (r) => console.log(String(r.statusCode)))`)).toBe('403')
  expect(await fetchFrom(a, `http://${local.address}`)).toBe('reached')

  expect(refusals(a)).toMatchObject([
    { method: 'GET', address: outside.address, url: `http://${outside.address}/v1/things`, harmless: false },
  ])
  expect(JSON.stringify(a.events)).not.toContain('secret')
  expect(outside.connections).toBe(0)
})

test.runIf(canStandIn)("a host's harmless addresses fail nothing, and others still do", async () => {
  const [known, other] = [await standIn(), await standIn()]
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host: toy({ harmlessAddresses: [known.address] }) } })

  expect(await fetchFrom(a, `https://${known.address}`)).toBe('failed')
  await expect(fetchFrom(a, `https://${other.address}`)).rejects.toThrow(other.address)

  expect(refusals(a).map(({ harmless }) => harmless)).toEqual([true, false])
  expect(known.connections + other.connections).toBe(0)
  await expect(troupe.close()).rejects.toThrow(other.address)
})

test('the proxy outlasts bad requests, and closes with the troupe although a client lingers', async () => {
  const troupe = await createTroupe()
  const { a } = await troupe.spawn({ a: { host, allowRefusedNetwork: true } })
  const { port } = new URL((await envOf(a)).HTTPS_PROXY)
  const dial = () => connect(Number(port), '127.0.0.1')
  const lingering = once(dial().resume(), 'close')

  await once(dial().end('\0not http\r\n\r\n').resume(), 'close')
  const tunnel = request({ host: '127.0.0.1', port, method: 'CONNECT', path: 'secret:127.0.0.2:x' }).end()
  const [{ statusCode }, socket] = await once(tunnel, 'connect')
  socket.destroy()
  await troupe.close()

  await lingering
  expect(statusCode).toBe(403)
  expect(refusals(a)).toMatchObject([{ method: 'CONNECT', address: 'an unreadable address' }])
})

test('every server of a troupe binds to 127.0.0.1, and is closed with it', async () => {
  const bound = []
  const original = Server.prototype.listen
  const listen = vi.spyOn(Server.prototype, 'listen').mockImplementation(function (...args) {
    return original.apply(this, args).once('listening', () => bound.push(this.address().address))
  })
  onTestFinished(() => listen.mockRestore())
  const troupe = await createTroupe()

  const { a } = await troupe.spawn({ a: { host, script: [text('hi')] } })
  await a.prompt('hello')
  await troupe.close()

  // The proxy, the mock and the control channel. A local socket, such as that of a boot slot, has no IP address.
  expect(bound.filter(Boolean)).toEqual(['127.0.0.1', '127.0.0.1', '127.0.0.1'])
  expect(listen.mock.contexts.filter(({ listening }) => listening)).toEqual([])
})
