import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { ownFile } from '../../../base/own-file.ts'
import { isUrl, pathText } from '../../../base/url.ts'
import { RELAY_FLAG } from '../../../process/relayed.ts'
import { untilWaiting } from '../../../process/until-waiting.ts'
import { tailJsonLines } from '../tail.ts'
import type { McpServer } from './options.ts'
import type { Relay, RelayContext, RelayRecord, RelaySpec } from './protocol.ts'
import type { ServerState } from './server-state.ts'

export function relayStdio(
  context: RelayContext,
  { command, args = [], env = {} }: Extract<McpServer, { command: string }>,
  state: ServerState,
): Relay {
  const dir = join(context.dir, state.name)
  const [file, log, requests] = [join(dir, 'server.json'), join(dir, 'log.jsonl'), join(dir, 'direct', 'calls.jsonl')]
  const spec: RelaySpec = {
    command,
    args: args.map((arg) => resolveArg(context, arg)),
    env: context.instrument?.(env) ?? env,
    log,
    requests,
  }
  mkdirSync(dir, { recursive: true })
  writeFileSync(file, JSON.stringify(spec))
  return {
    endpoint: { command: process.execPath, args: [ownFile('relay', import.meta.url), file, RELAY_FLAG + state.name] },
    catchUp: tailJsonLines<RelayRecord>(context, log, (record) => state.add(record)),
    // A relay on stdio names its connection by its pid.
    untilWaiting: (connection) => untilWaiting(Number(connection)),
    send: (request) => appendFileSync(requests, `${JSON.stringify(request)}\n`),
  }
}

export function resolveArg({ resolve }: Pick<RelayContext, 'resolve'>, arg: string | URL): string {
  // `resolve` also tells watch mode about the file.
  if (typeof arg === 'string' && isAbsolute(arg) && /\.[cm]?[jt]s$/.test(arg) && existsSync(arg))
    return resolve(arg, 'MCP server')
  return isUrl(arg) && pathText(arg).startsWith('file:') ? resolve(arg.href, 'MCP server') : String(arg)
}
