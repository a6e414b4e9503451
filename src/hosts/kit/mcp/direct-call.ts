// What a `tools/call` of the test's own needs in order to look like one of the host's.
import { randomUUID } from 'node:crypto'
import { isRecord } from '../../../base/values.ts'
import { type Id, type Message, REVISION_KEY } from './json-rpc.ts'
import type { ServerState } from './server-state.ts'

/** From revision 2026-07-28 on, each request says who sends it and what that client can do. */
export function directCall({ meta }: ServerState, name: string, args: unknown): Message & { id: Id } {
  const ofClient = Object.entries(meta ?? {}).filter(([key]) => key.startsWith('io.modelcontextprotocol/'))
  const params = { name, arguments: args, ...(meta?.[REVISION_KEY] ? { _meta: Object.fromEntries(ofClient) } : {}) }
  return { jsonrpc: '2.0', id: `troupe-${randomUUID()}`, method: 'tools/call', params }
}

/** From that revision on, an HTTP request repeats parts of its body as headers. */
export function mirroredHeaders({ list }: ServerState, { method, params = {} }: Message): [string, string][] {
  if (!params._meta) return []
  const { inputSchema } = list.tools?.find(({ name }) => name === params.name) ?? {}
  const headers = [['mcp-method', method], ['mcp-name', params.name], ...markedParams(inputSchema, params.arguments)]
  return headers.map(([name, value]) => [String(name), encode(String(value))])
}

function markedParams(schema: unknown, value: unknown): unknown[][] {
  if (!isRecord(schema) || value === undefined || value === null) return []
  if (schema['x-mcp-header']) return [[`mcp-param-${schema['x-mcp-header']}`, value]]
  const properties = Object.entries(schema.properties ?? {})
  return isRecord(value) ? properties.flatMap(([key, each]) => markedParams(each, value[key])) : []
}

function encode(value: string): string {
  const isPlain = /^[ -~]*$/.test(value) && value === value.trim() && !/^=\?base64\?.*\?=$/.test(value)
  return isPlain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`
}
