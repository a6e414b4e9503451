import { flagValue, hasFlag, words } from '../../base/flags.ts'
import type { CommandLineRules } from '../../core/host.ts'

export const COMMAND_LINE: CommandLineRules = {
  otherCommands: words(`accept-program agents attach auth auto-mode doctor gateway import install kill logs mcp plugin
    plugins purge respawn rm setup-token stop ultrareview update upgrade`),
  switches:
    words(`--allow-account-switch --allow-dangerously-skip-permissions --ax-screen-reader --bg --background --bare
    --brief --chrome -c --continue --dangerously-skip-permissions --desktop --disable-slash-commands
    --exclude-dynamic-system-prompt-sections --fork-session --forward-subagent-text --ide --include-hook-events
    --include-partial-messages --no-chrome --no-session-persistence -p --print --replay-user-messages --restricted
    --safe-mode --strict-mcp-config --tmux --verbose`),
  waitsOn({ args, inTerminal }) {
    const isStream = flagValue(args, '--input-format') === 'stream-json'
    return isStream || (inTerminal && !hasFlag(args, '-p', '--print')) ? 'stdin' : undefined
  },
}
