// What we know of each host's command line, against the host's own --help.
import { claudeCode } from 'agent-troupe/claude-code'
import { codex } from 'agent-troupe/codex'
import { gemini } from 'agent-troupe/gemini'
import { opencode } from 'agent-troupe/opencode'
import { pi } from 'agent-troupe/pi'
import { qwen } from 'agent-troupe/qwen'
import { expect, test } from 'agent-troupe/vitest'
import { isSelected } from './hosts/selection.ts'

/** Each host, and those of its subcommands that call a model. */
const HOSTS = {
  'claude-code': [claudeCode(), []],
  codex: [codex(), ['exec', 'e', 'review', 'app-server', 'resume', 'fork']],
  pi: [pi(), []],
  gemini: [gemini(), []],
  qwen: [qwen(), ['review', 'serve']],
  'opencode-v1': [opencode({ version: 1 }), ['acp', 'run', 'serve', 'web', 'github', 'pr']],
  'opencode-v2': [opencode({ version: 2 }), ['acp', 'mini', 'run', 'serve']],
}

function readSubcommands(help, program) {
  const [, list] = /^(?:sub)?commands:?\n([\s\S]*?)(?:\n\n\S|$(?![\s\S]))/im.exec(help)
  const line = new RegExp(
    `^ {2}(?:${program} |(?!${program} ))([a-z][\\w-]*(?:(?:\\||, )[\\w-]+)*)|\\[aliases: ([^\\]]+)`,
    'gm',
  )
  return [...list.matchAll(line)].flatMap(([, name, aliases]) => (name ?? aliases).split(/\||, /))
}

function readSwitches(help) {
  return help
    .split(/\n(?= {2,6}-)/)
    .slice(1)
    .flatMap((option) => {
      const [, flags, value] = /^ *((?:-[\w-]+(?:, )?)+)( \S)?/.exec(option)
      // yargs names the type of each flag, and other parsers name the value.
      return (help.includes('[boolean]') ? option.includes('[boolean]') : !value) ? flags.split(', ') : []
    })
}

for (const [name, [host, tasks]] of Object.entries(HOSTS)) {
  test.runIf(isSelected(name))(
    `${name}: each subcommand and switch is known`,
    { timeout: 90_000 },
    async ({ troupe }) => {
      const { worker } = await troupe.spawn({ worker: { host, spawnedBy: 'test', allowNoLaunch: true } })
      const { command, otherCommands, switches } = host.worker
      const { stdout, stderr } = await troupe.run(command, ['--help'], { timeout: 60_000 })
      const help = stdout + stderr

      const subcommands = readSubcommands(help, command)
      expect(subcommands).toContain('mcp')
      expect(subcommands.filter((each) => !otherCommands.includes(each)).sort()).toEqual(tasks.sort())
      const known = [...(switches ?? []), ...otherCommands, '-h', '--help', '-v', '-V', '--version']
      if (switches) expect(readSwitches(help).filter((flag) => !known.includes(flag))).toEqual([])
      // All our settings of a Codex worker go through this flag, which Codex calls deprecated.
      if (name === 'codex') expect(help).toContain('-c, --config <key=value>')
      expect(worker.events).toEqual([])
    },
  )
}
