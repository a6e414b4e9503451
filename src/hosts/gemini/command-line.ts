import { hasFlag, words } from '../../base/flags.ts'
import type { CommandLineRules } from '../../core/host.ts'

export const COMMAND_LINE: CommandLineRules = {
  otherCommands: words(`extension extensions gemma hook hooks mcp models skill skills
    --delete-session -l --list-extensions --list-models --list-sessions`),
  switches: words(`-d --debug --skip-trust -s --sandbox -y --yolo --acp --experimental-acp --screen-reader --raw-output
    --accept-raw-output-risk`),
  waitsOn: ({ args, inTerminal }) =>
    hasFlag(args, '--acp', '--experimental-acp') || (inTerminal && !hasFlag(args, '-p', '--prompt'))
      ? 'stdin'
      : undefined,
}
