import { flagValue, hasFlag, words } from '../../base/flags.ts'
import type { CommandLineRules } from '../../core/host.ts'

export const COMMAND_LINE: CommandLineRules = {
  otherCommands: words('auth board channel extensions hook hooks mcp sandbox sessions update -l --list-extensions'),
  switches: words(`--telemetry --telemetry-log-prompts -d --debug --bare --safe-mode --insecure --chat-recording -s
    --sandbox -y --yolo --acp --experimental-lsp --restore-ask-user-question --openai-logging --screen-reader
    --include-partial-messages -c --continue --fork-session`),
  waitsOn({ args, subcommand, inTerminal }) {
    if (subcommand === 'serve') return 'socket'
    const isProtocol =
      hasFlag(args, '--acp', '--experimental-acp') || flagValue(args, '--input-format') === 'stream-json'
    // A prompt that is no flag's value runs once, also in a terminal.
    const isOneShot = subcommand !== undefined || hasFlag(args, '-p', '--prompt')
    return isProtocol || (inTerminal && !isOneShot) ? 'stdin' : undefined
  },
}
