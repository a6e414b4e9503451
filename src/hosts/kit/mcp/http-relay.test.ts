import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { PROTOCOL_LINE_LIMIT } from '../../../base/lines.ts'
import { link } from './testing/link.ts'

const _meta = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
}
const JSON_TYPE = { 'content-type': 'application/json' }

/** Links a server with these tools to a host that has listed them on the newest revision. */
async function connect(tools, onCall, entry = {}) {
  const server = createServer(async (request, response) => {
    const { id, method, params } = await json(request)
    const send = (result) => response.writeHead(200, JSON_TYPE).end(JSON.stringify({ id, result }))
    return method === 'tools/list' ? send({ tools }) : onCall({ params, headers: request.headers, response, send })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const mcp = await link({ url: `http://127.0.0.1:${server.address().port}/mcp`, ...entry })
  const post = (method, signal) => {
    const body = JSON.stringify({ id: 1, method, params: { name: 'run', _meta: { ..._meta, progressToken: 1 } } })
    return fetch(mcp.servers.notes.url, { method: 'POST', headers: { 'mcp-method': method }, body, signal })
  }
  await (await post('tools/list')).text()
  return { mcp, post }
}

test('over HTTP, a redirect stays with the relay, JSON answers are read, and a wrong path is named', async () => {
  const server = createServer(async (request, response) => {
    const { id, params } = await json(request)
    if (request.url === '/mcp')
      return response.writeHead(307, { location: `http://${request.headers.host}/mcp/` }).end()
    if (request.url !== '/mcp/') return response.writeHead(404).end()
    const result = params ? { content: [{ type: 'text', text: params.arguments.text }] } : { tools: [{ name: 'echo' }] }
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ id, result }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const origin = `http://127.0.0.1:${server.address().port}`
  const [mcp, wrong] = [await link({ url: `${origin}/mcp` }), await link({ url: `${origin}/wrong` })]
  const post = ({ servers }, method) =>
    fetch(servers.notes.url, { method: 'POST', body: JSON.stringify({ id: 1, method }) })

  await Promise.all([post(mcp, 'tools/list'), post(wrong, 'initialize')])

  expect(await mcp.tools()).toEqual(['notes_echo'])
  expect(await mcp.callTool('notes_echo', { text: 'héllo there' })).toEqual({ text: 'héllo there', isError: false })
  await expect(wrong.tools()).rejects.toThrow(`notes answered HTTP 404 at ${origin}/wrong`)
})

test('an outside address gets no relay, so that the host still meets the refusing proxy', async () => {
  const server = { url: 'http://mcp.invalid/mcp' }
  expect((await link(server)).servers).toEqual({ notes: server })
})

test("the test's own call has the entry's headers, and what the newest revision asks of a request", async () => {
  const marked = (name) => ({ 'x-mcp-header': name })
  const properties = { place: { properties: { city: marked('City') } }, count: marked('Count'), unset: marked('Unset') }
  const seen = {}
  const onCall = (call) => Object.assign(seen, call).send({ content: [] })
  const { mcp } = await connect([{ name: 'run', inputSchema: { properties } }], onCall, {
    headers: { Authorization: 'Bearer made-up' },
  })

  await mcp.callTool('notes_run', { place: { city: 'Köln' }, count: 2, unset: null })

  expect(seen.params._meta).toEqual(_meta)
  expect(Object.entries(seen.headers).filter(([name]) => /^(mcp-|auth)/.test(name))).toEqual([
    ['authorization', 'Bearer made-up'],
    ['mcp-method', 'tools/call'],
    ['mcp-name', 'run'],
    ['mcp-param-city', '=?base64?S8O2bG4=?='],
    ['mcp-param-count', '2'],
  ])
})

test.for([
  ['an HTTP error', (response) => response.writeHead(500).end('Out of disk'), 'HTTP 500: Out of disk'],
  [
    'a stream without an answer',
    (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(),
    'without an answer',
  ],
  ['a lost connection', (response) => response.destroy(), 'socket hang up'],
])("the test's own call ends at %s", async ([, respond, text]) => {
  const { mcp } = await connect([{ name: 'run' }], ({ response }) => respond(response))

  expect(await mcp.callTool('notes_run', {})).toEqual({ isError: true, text: expect.stringContaining(text) })
})

test('a request that the host closes before the headers is closed at the server, and is a cancellation', async () => {
  const [dropped, closed] = [new AbortController(), Promise.withResolvers()]
  const { mcp, post } = await connect([], ({ response }) => {
    response.on('close', closed.resolve)
    dropped.abort()
  })

  await Promise.all([post('tools/call', dropped.signal).catch(() => {}), closed.promise])

  expect(mcp.events.at(-1)).toMatchObject({
    sender: 'host',
    method: 'notifications/cancelled',
    params: { requestId: 1 },
  })
})

test.for([
  ['a JSON answer', 'server', JSON_TYPE],
  ['an event', 'server', { 'content-type': 'text/event-stream' }],
  ['a request', 'host'],
])('%s of more than 64 MiB fails the test, and names the limit', async ([, from, type]) => {
  const long = Buffer.alloc(PROTOCOL_LINE_LIMIT + 1, 'x')
  const { mcp, post } = await connect([{ name: 'run' }], ({ response }) => response.writeHead(200, type).end(long))

  const response = await (from === 'host'
    ? fetch(mcp.servers.notes.url, { method: 'POST', body: long })
    : post('tools/call')
  ).catch(() => {})
  await response?.text().catch(() => {})

  expect(mcp.events.filter((each) => each instanceof Error).map(String)).toEqual([expect.stringContaining('64 MiB')])
})

test("a plugin's server is relayed under its name, also after a redirect, and its failure is an error", async () => {
  const server = createServer(({ url }, response) =>
    url === '/mcp?a=b' ? response.writeHead(307, { location: '/moved' }).end() : response.writeHead(403).end(url),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const [earlier, mcp] = [await link({ command: 'unused' }), await link({ command: 'unused' })]
  const own = { name: 'site', entry: { url: `http://localhost:${server.address().port}/mcp?a=b` } }
  const far = { name: 'far', entry: { url: 'https://mcp.invalid/mcp' } }

  const relayed = mcp.gateway.relayUrls([...earlier.gateway.relayUrls([own]), far])
  await fetch(relayed[0].entry.url, { method: 'POST', body: JSON.stringify({ id: 1, method: 'initialize' }) })
  await mcp.lastCheck()

  expect(relayed).toHaveLength(1)
  expect(earlier.events).toEqual([])
  expect(mcp.events.at(-1)).toMatchObject({
    type: 'error',
    text: expect.stringMatching(/site answered HTTP 403.*moved/),
  })
})
