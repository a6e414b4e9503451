import { flagValue, words } from '../../base/flags.ts'
import type { CommandLineRules } from '../../core/host.ts'

export const COMMAND_LINE: CommandLineRules = {
  otherCommands: words(`agents archive completion debug delete doctor exec-server features help login logout mcp
    migrate-nfs-db migrate-rollouts plugin queue remote-control sandbox unarchive update`),
  switches: words(`--strict-config --cloud --oss --approve-for-me --dangerously-bypass-approvals-and-sandbox
    --dangerously-bypass-hook-trust --worktree --search --no-alt-screen --no-daemon`),
  waitsOn({ args, subcommand = '', inTerminal }) {
    if (subcommand === 'app-server') return /^(ws|unix):/.test(flagValue(args, '--listen') ?? '') ? 'socket' : 'stdin'
    return inTerminal && !['exec', 'e', 'review'].includes(subcommand) ? 'stdin' : undefined
  },
}
