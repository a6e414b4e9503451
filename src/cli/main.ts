#!/usr/bin/env node
import { Command, Option } from 'commander'
import { HOST_COMMANDS, HOST_NAMES } from '../hosts/list.ts'
import { addCheckCommand } from './check-command.ts'
import { evalCommand } from './eval-command.ts'
import type { InitFlags } from './init/code-under-test.ts'
import { checkNode } from './node.ts'
import type { ShowFlags } from './show.ts'

const program = new Command('troupe')
  .description('End-to-end tests for AI agents and their plugins')
  .showHelpAfterError()
  .hook('preAction', checkNode)

addCheckCommand(program)

program
  .command('init')
  .description('set up this project: a host, a first test, a Vitest config, a script and a GitHub workflow')
  .option('--host <name>', `${HOST_NAMES.join(', ')} (default: the one that this project is a plugin of)`)
  .option('--plugin <path>', "the plugin to test (default: the project's own)")
  .option('--no-plugin', 'test the host alone')
  .addOption(new Option('--server <path>', 'the script of an MCP server to test').conflicts('plugin'))
  .option('--skill', 'add a skill that teaches your coding agent to write tests (default: ask)')
  .option('--no-skill', 'do not offer that skill')
  .action(async (flags: InitFlags) => (await import('./init/index.ts')).init(flags))

program
  .command('install')
  .description('put each host into the cache: its pinned version, or the release after an @')
  .argument('<hosts...>', `${HOST_NAMES.join(', ')}; with a release, such as pi@1.9.1 or pi@latest`)
  .action(async (names: string[]) => (await import('./install.ts')).installHosts(names))

program
  .command('doctor')
  .description('say which hosts were found where, and whether they boot')
  .argument('[hosts...]', 'the hosts that have to work (default: those that are installed)')
  .action(async (names: string[]) => {
    if (!(await (await import('./doctor.ts')).doctor(names))) process.exitCode = 1
  })

program
  .command('mock')
  .description('serve a script file as a mock LLM, until it is interrupted')
  .argument('<file>', 'a .json, .yaml or .yml script')
  .option('--port <port>', 'the port on 127.0.0.1 (default: a free one)')
  .action(async (file: string, { port }: { port?: string }) => {
    if (!(await (await import('./mock.ts')).serveScript(file, port))) process.exitCode = 1
  })

for (const addCommand of HOST_COMMANDS)
  addCommand(program, async () => (await import('../features/open-troupe.ts')).createTroupe())

const list = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(',')]
// A page holds the whole trace and has filters of its own.
const notForPages = ['agent', 'type', 'grep', 'markdown']

program
  .command('show')
  .description("print a trace's timeline, or write it as a page or a transcript")
  .argument('[path]', 'a trace, or a folder of them', 'test-results')
  .option('--agent <names>', 'only these agents', list)
  .option('--type <types>', 'only these event types, or groups such as tool', list)
  .option('--grep <text>', 'only events that hold this text')
  .option('--all', 'also output, model traffic and other detail')
  .addOption(new Option('--follow', 'print events as they are written').conflicts(['markdown', 'html', 'open']))
  .option('--markdown [file]', 'write a transcript with a Mermaid diagram (default: to stdout)')
  .addOption(
    new Option('--script <file>', "write one agent's model replies as a script file that replays them").conflicts([
      'type',
      'grep',
      'all',
      'follow',
      'markdown',
      'html',
      'open',
    ]),
  )
  .addOption(new Option('--html <file>', 'write a self-contained page with a sequence diagram').conflicts(notForPages))
  .addOption(
    new Option('--open', 'open that page in the browser (default file: a temporary one)').conflicts(notForPages),
  )
  .action(async (path: string, flags: ShowFlags) => (await import('./show.ts')).show(path, flags))

program.addCommand(evalCommand.copyInheritedSettings(program))

try {
  await program.parseAsync()
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
