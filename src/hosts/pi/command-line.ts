import { flagValue, hasFlag, words } from '../../base/flags.ts'
import type { CommandLineRules } from '../../core/host.ts'

// It has no `switches`, because pi takes a subcommand only as its first argument.
export const COMMAND_LINE: CommandLineRules = {
  otherCommands: words('auth config install list mcp remove uninstall update --export --list-models'),
  waitsOn({ args, inTerminal }) {
    const mode = flagValue(args, '--mode')
    return mode === 'rpc' || (inTerminal && mode !== 'json' && !hasFlag(args, '-p', '--print')) ? 'stdin' : undefined
  },
}
