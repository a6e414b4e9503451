import { words } from '../../base/flags.ts'
import type { CommandLineRules } from '../../core/host.ts'

/** Of both versions. `attach` and `api` are clients of a server that is a launch of its own. */
export const COMMAND_LINE: CommandLineRules = {
  otherCommands: words(`agent api attach auth completion db debug export import mcp models pair plug plugin providers
    reload service session stats uninstall update upgrade --completions`),
  switches: words('--auto -c --continue --fork --mdns --mini --no-replay --print-logs --pure --standalone --wizard'),
  waitsOn({ subcommand, inTerminal }) {
    if (subcommand === 'serve' || subcommand === 'web') return 'socket'
    return subcommand === 'acp' || (inTerminal && subcommand !== 'run' && subcommand !== 'github') ? 'stdin' : undefined
  },
}
