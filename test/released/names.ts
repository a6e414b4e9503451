import { startCli } from '../support/cli.ts'
import { scratchDir } from '../support/scratch.ts'

/** The run-time exports of an entry point such as `./pi`. A function's members count too, as in `fault.slow`. */
export async function exportsOf(entry) {
  const isJson = entry.endsWith('.json')
  const module = await import(`agent-troupe${entry.slice(1)}`, isJson ? { with: { type: 'json' } } : undefined)
  if (isJson || entry === './vitest') return Object.keys(module)
  return Object.entries(module).flatMap(([name, value]) => [name, ...Object.keys(value).map((key) => `${name}.${key}`)])
}

/** What `troupe <command> --help` lists: its arguments, its flags and the values that a flag may have. */
export async function usageOf(command) {
  const { stdout } = await startCli(scratchDir(), [command, '--help'])
  const [, operands] = new RegExp(`^Usage: troupe ${command} \\[options\\](.*)`).exec(stdout) ?? []
  if (operands === undefined) throw new Error(`There is no command '${command}'.`)
  // The name of a value is only help text, so `<file>` becomes `<>`.
  const unnamed = (text) => text.replace(/(?<=[<[])[^.>\]]+/g, '')
  const flags = stdout.split(/\n(?= {2}-)/).slice(1)
  return {
    arguments: unnamed(operands).split(' ').filter(Boolean),
    flags: flags.flatMap((help) => {
      const [, flag, value = ''] = /(--[\w-]+)( [<[]\S+)?/.exec(help)
      const choices = /\(choices:([^)]*)/.exec(help)?.[1].match(/(?<=")[\w-]+(?=")/g) ?? []
      return [flag + unnamed(value), ...choices.map((choice) => `${flag} ${choice}`)]
    }),
  }
}
