import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { ownFile } from '../../../base/own-file.ts'
import { isUrl, pathText } from '../../../base/url.ts'
import { relayFlag } from '../../../process/relayed.ts'
import { tailJsonLines } from '../tail.ts'
import type { StdioServer } from './options.ts'
import type { McpProgram, Relay, RelayContext, RelayRecord, RelaySpec } from './protocol.ts'
import type { ServerState } from './server-state.ts'
import type { McpClientTraits } from './traits.ts'

/** Without a `command`, the endpoint is to be followed by the server's own command line. */
export function relayStdio(
  context: RelayContext,
  { command, args = [], env = {}, cwd }: Partial<StdioServer>,
  state: ServerState,
  { signalsDescendants }: McpClientTraits,
): Relay<McpProgram> {
  const { dir } = context
  const [file, log, requests] = [join(dir, 'server.json'), join(dir, 'log.jsonl'), join(dir, 'direct', 'calls.jsonl')]
  const spec: RelaySpec = {
    commandLine: command === undefined ? undefined : [command, ...args.map((arg) => resolveArg(context, arg))],
    // A server that the host has found by itself has the variables for coverage from the host.
    env: (command !== undefined && context.instrument?.(env)) || env,
    cwd: cwd && resolveArg(context, cwd),
    signalsDescendants,
    log,
    requests,
  }
  mkdirSync(dir, { recursive: true })
  writeFileSync(file, JSON.stringify(spec))
  return {
    endpoint: { command: process.execPath, args: [ownFile('relay', import.meta.url), file, relayFlag(state.name)] },
    catchUp: tailJsonLines<RelayRecord>(context, log, (record) => state.add(record)),
    send: (connection, request) =>
      appendFileSync(requests, `${JSON.stringify({ connection, line: JSON.stringify(request) })}\n`),
  }
}

export function resolveArg({ resolve }: Pick<RelayContext, 'resolve'>, arg: string | URL): string {
  // `resolve` also tells watch mode about the file.
  if (typeof arg === 'string' && isAbsolute(arg) && /\.[cm]?[jt]s$/.test(arg) && existsSync(arg))
    return resolve(arg, 'MCP server')
  return isUrl(arg) && pathText(arg).startsWith('file:') ? resolve(arg.href, 'MCP server') : String(arg)
}
