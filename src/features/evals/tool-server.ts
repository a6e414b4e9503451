import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { STRUCTURED } from '../../hosts/kit/served-tools.ts'
import type { ServedCall, Toolbox } from './toolbox.ts'

export interface ToolServer extends AsyncDisposable {
  /** An address for one agent. The address tells who made a call, so an agent cannot claim to be another. */
  urlFor(actor: string): string
  /** The calls that have come to an agent's address since this was last asked. */
  takeCalls(actor: string): ServedCall[]
}

interface Message {
  id?: unknown
  method?: string
  params?: { protocolVersion?: string; name?: string; arguments?: unknown }
}

/** Serves the tools on loopback, as MCP over HTTP. Hosts without MCP get there through their `tools-plugin.ts`. */
export async function serveTools(toolbox: Toolbox): Promise<ToolServer> {
  const actors = new Map<string | undefined, string>()
  const calls = new Map<string, ServedCall[]>()
  const call: Toolbox['call'] = async (actor, name, args = {}) => {
    const result = await toolbox.call(actor, name, args)
    calls.set(actor, [...(calls.get(actor) ?? []), { actor, name, args, ...result }])
    return result
  }
  const server = createServer(async (request, response) => {
    const actor = actors.get(request.url?.replace(STRUCTURED, ''))
    if (actor === undefined) return void response.writeHead(404).end()
    if (request.method !== 'POST') return void response.writeHead(405).end()
    const message = (await json(request).catch(() => undefined)) as Message | undefined
    if (!message) return void response.writeHead(400).end()
    if (message.id === undefined) return void response.writeHead(202).end()
    const result = await answer({ ...toolbox, call }, actor, message)
    const isStructured = message.method === 'tools/call' && request.url?.endsWith(STRUCTURED)
    const body = result
      ? { result: { ...result, ...(isStructured && { structuredContent: {} }) } }
      : { error: { code: -32601, message: 'No such method' } }
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ jsonrpc: '2.0', id: message.id, ...body }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    urlFor(actor) {
      const path = `/${randomUUID()}`
      actors.set(path, actor)
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`
    },
    takeCalls: (actor) => calls.get(actor)?.splice(0) ?? [],
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

async function answer(toolbox: Toolbox, actor: string, { method, params }: Message): Promise<object | undefined> {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: 'task', version: '1.0.0' }
      return { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo }
    }
    case 'ping':
      return {}
    case 'tools/list':
      return { tools: toolbox.specs }
    case 'tools/call': {
      const { text, isError } = await toolbox.call(actor, String(params?.name), params?.arguments)
      return { content: [{ type: 'text', text }], isError }
    }
    default:
      return undefined
  }
}
