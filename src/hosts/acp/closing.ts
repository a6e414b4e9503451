// What `reuse` needs between two tests. Whatever throws here makes the next test start a fresh process.
import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { isInside } from '../../sandbox/files.ts'
import type { Invocation } from '../kit/any-program.ts'
import type { McpLink } from '../kit/mcp/index.ts'

const SERVER_END_MS = 3000

/** The working directory is emptied for the next test, and the agent would not read that file again. */
export function refuseBootFiles(cwd: string, { commandLine, env }: Invocation): void {
  const isOwnFile = (path: string): boolean => isInside(cwd, path) && existsSync(path) && statSync(path).isFile()
  const file = [...commandLine, ...Object.values(env)]
    .map((word) => String(word).replace(/^--?[\w-]+=/, ''))
    .find((word) => isOwnFile(resolve(cwd, word)))
  if (file) throw new Error(`It was started with ${file}, which is in its working directory.`)
}

/** For an agent that starts the servers anew for each session. No server of a closed session may live on. */
export async function expectServersToEnd(mcp: McpLink, wereAsked = true): Promise<void> {
  const left = await mcp.forgetEndedServers(wereAsked ? SERVER_END_MS : 0)
  if (left.length > 0) throw new Error(`It stays connected to these MCP servers: ${left.join(', ')}.`)
}
