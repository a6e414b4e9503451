import { parseJsonLine } from '../../base/json-lines.ts'
import type { WorkerContext } from '../../core/host.ts'
import { startConfined } from '../../sandbox/confine/start.ts'
import { buildEnv } from '../../sandbox/env.ts'
import { lastLines } from '../../sandbox/run.ts'
import { type HookList, trustOf } from './plugins.ts'

/**
 * An app-server ignores the flag that trusts all hooks, and runs only those whose hashes are in its config. This asks
 * one with the same `commandLine` for them, and resolves with the `hooks.state` table.
 */
export async function listTrust(
  { home, name, cwd, env, defer }: WorkerContext,
  [command = '', ...args]: readonly string[],
): Promise<object> {
  const output: string[] = []
  let list: HookList | undefined
  const send = (id: number, method: string, params: object): unknown =>
    child.write(`${JSON.stringify({ id, method, params })}\n`)
  const child = await startConfined(command, [...args, 'app-server'], {
    cwd,
    env: buildEnv(home, name, env),
    onOutput: (_stream, line) => output.push(line),
    onProtocolLine(line) {
      const { id, result } = parseJsonLine<{ id?: number; result?: HookList }>(line) ?? {}
      if (id === 1) send(2, 'hooks/list', { cwds: [cwd] })
      if (id !== 2) return true
      list = result
      child.closeStdin()
      return result !== undefined
    },
  })
  defer(async () => {
    child.signal('SIGKILL')
    await child.exited
  })
  send(1, 'initialize', { clientInfo: { name: 'agent-troupe', version: '1' } })
  await child.exited
  if (!list) throw new Error(`Codex did not list its hooks:\n${lastLines(output.join('\n'))}`)
  return trustOf(list)
}
