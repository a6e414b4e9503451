import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { scratchDir } from '../../../../test/support/scratch.ts'
import { McpLink } from './link.ts'

async function link(server) {
  const context = { dir: scratchDir(), resolve: String, defer: onTestFinished }
  return new McpLink((name, tool) => `${name}_${tool}`).open(context, { notes: server })
}

async function start(source, options = {}, command = process.execPath) {
  const mcp = await link({ command, args: ['-e', source] })
  const child = execa(mcp.servers.notes.command, mcp.servers.notes.args, { reject: false, ...options })
  return { mcp, child }
}

test('every byte passes, and a server that ends with its stdin has not failed', async () => {
  const input = Buffer.concat([Buffer.from([0xff, 13, 10]), Buffer.alloc(1_000_000, 'x')])
  const { mcp, child } = await start('process.stdin.pipe(process.stdout)', { input, encoding: 'buffer' })

  expect(input.equals((await child).stdout)).toBe(true)
  expect(() => mcp.throwIfFailed()).not.toThrow()
})

test("a host's signal reaches the server, and the server's end reaches the host", async () => {
  const { child } = await start('process.on("SIGTERM", () => process.exit(7)).stdin.resume(); console.log("up")')
  await once(child.stdout, 'data')
  child.kill()
  expect(await child).toMatchObject({ exitCode: 7 })

  const killed = await start('console.error("last words"); process.kill(process.pid, "SIGKILL")')
  expect(await killed.child).toMatchObject({ signal: 'SIGKILL', stderr: 'last words' })
  await expect(killed.mcp.tools()).rejects.toThrow(/notes died of SIGKILL.*last words/s)
})

test('a command that does not exist is named', async () => {
  const { mcp, child } = await start('', {}, 'no-such-server')
  await child
  await expect(mcp.tools()).rejects.toThrow(/notes could not be started: .*no-such-server/)
})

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
