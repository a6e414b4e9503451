import { type Command, InvalidArgumentError } from 'commander'
import { messageOf } from '../base/values.ts'
import { HOST_NAMES } from '../hosts/list.ts'
import type { CheckFlags } from './check.ts'

/** The exit code if the check itself went wrong. Code 1 is kept for a fault of the plugin. */
const COULD_NOT_CHECK = 2

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('run a plugin, a marketplace, a folder of skills or an MCP server on real hosts, with no test')
    .argument('[folder]', 'what to check', '.')
    .option('--host <names>', `${HOST_NAMES.join(', ')} (default: those that the folder is for)`, addNames)
    .option('--env <NAME=value>', 'a variable for the host and the plugin', addVariable)
    .option('--json', 'print the result as JSON')
    .exitOverride(({ exitCode }) => process.exit(exitCode && COULD_NOT_CHECK))
    .action(async (folder: string, flags: CheckFlags) => {
      process.exitCode = await (await import('./check.ts')).check(folder, flags).catch((error: unknown) => {
        console.error(messageOf(error))
        return COULD_NOT_CHECK
      })
    })
}

function addNames(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.trim().split(/[\s,]+/)]
}

function addVariable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? []
  if (name === undefined) throw new InvalidArgumentError('Write NAME=value.')
  return { ...earlier, [name]: value }
}
