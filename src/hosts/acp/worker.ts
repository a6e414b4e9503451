import { basename, delimiter, join } from 'node:path'
import type { AgentContext } from '../../core/host.ts'
import { findCommand } from '../../process/find-command.ts'
import { invocationOf, type ProgramOptions } from '../kit/any-program.ts'
import type { McpWorkerAdapter } from '../kit/mcp/index.ts'

/** A worker is known by its program's name, so with one of these every script would count as a launch. */
const INTERPRETER = /^(node|npx|bunx?|deno|uvx?|python[\d.]*|(ba|z)?sh)$/

/** The agent under an ACP client of the user's. `writeConfig` runs before each launch. */
export function acpWorker(
  options: ProgramOptions,
  writeConfig: (context: AgentContext) => Promise<void>,
): McpWorkerAdapter {
  const command = basename(String(options.command))
  return {
    command,
    script: /\.[cm]?[jt]s$/.test(command) ? new RegExp(`(^|/)${command.replace(/\W/g, '\\$&')}$`) : undefined,
    options,
    retries: true,
    waitsOn: () => 'stdin',
    async prepare(context) {
      await writeConfig(context)
      const { commandLine, env } = invocationOf(context, { ...options, args: [] })
      const own = invocationOf(context, options).commandLine.slice(commandLine.length)
      const hasOwn = own.every((arg, index) => context.args[index] === arg)
      // The caller's PATH starts with the shim of this very name.
      const path = context.env.PATH?.split(delimiter).filter((dir) => !dir.startsWith(join(context.home, '.troupe')))
      const [program, ...args] = commandLine
      const [file] = findCommand(program, [context.cwd], path?.join(delimiter))
      return { command: file, args: [...args, ...(hasOwn ? [] : own), ...context.args], env }
    },
  }
}

/** Why these options cannot be a worker's, if they cannot. */
export function whyNoWorker(options: ProgramOptions & { mcpServers?: object; authMethod?: string }): {
  spawnedBy?: string
} {
  if (INTERPRETER.test(basename(String(options.command))))
    return { spawnedBy: "a worker is known by the name of its program, so give the agent's own file as `command`" }
  const reason = "`mcpServers` and `authMethod` are sent by a worker's client, so leave them out"
  return options.mcpServers || options.authMethod ? { spawnedBy: reason } : {}
}
