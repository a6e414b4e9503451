import type { Command } from 'commander'
import type { ProbeFlags } from './flags.ts'
import type { OpenTroupe } from './run.ts'

export function addProbeCommand(program: Command, openTroupe: OpenTroupe): void {
  program
    .command('probe')
    .description("wait for an event on an opencode server's stream")
    .option('--self-test [version]', 'start an isolated opencode 1 or 2 and watch that (default: each installed one)')
    .option('--attach <url>', 'the running server to watch')
    .option('--password <password>', "the server's password (default: OPENCODE_SERVER_PASSWORD)")
    .option('--directory <path>', 'the instance to watch, as the server names its directory')
    .option('--global', 'watch every instance')
    .option('--event <type>', 'the event to wait for (default: server.connected)')
    .option('--timeout <seconds>', 'how long to wait (default: 30)')
    .action(async (flags: ProbeFlags) => (await import('./run.ts')).probe(flags, openTroupe))
}
