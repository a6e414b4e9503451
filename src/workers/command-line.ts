// Reads what a caller's command line asks for.
import { hasFlag } from '../base/flags.ts'
import type { CommandLineRules } from '../core/agent/worker-adapter.ts'
import type { KnownCommand } from './errors.ts'

const REPORTING_FLAGS = ['--version', '-v', '-V', '--help', '-h']
const NPX_VALUE_FLAGS = ['--package', '-p', '--registry', '--cache', '--prefix', '--loglevel', '--workspace', '-w']

/** False if the host only manages or reports something with these arguments. */
export function isTask(args: readonly string[], rules: CommandLineRules = {}): boolean {
  const { otherCommands = [] } = rules
  const flags = otherCommands.filter((name) => name.startsWith('-'))
  return !hasFlag(args, ...REPORTING_FLAGS, ...flags) && !otherCommands.includes(subcommandOf(args, rules) ?? '')
}

/** The argument in the place of a subcommand. It may as well be a prompt. */
export function subcommandOf(args: readonly string[], { switches }: CommandLineRules): string | undefined {
  return args[switches ? firstOperand(args, (flag) => !switches.includes(flag)) : 0]
}

/** The host that `npx` would run with these arguments, and the host's own arguments. */
export function hostOfNpx(
  args: readonly string[],
  known: readonly KnownCommand[],
): { command: string; args: string[] } | undefined {
  // With --call, npx runs a shell command, which finds the host on PATH.
  const operand = firstOperand(args, (flag) => [...NPX_VALUE_FLAGS, '--call', '-c'].includes(flag))
  const index = args[operand] === '--' ? operand + 1 : operand
  const name = args[index]?.replace(/(?<=.)@[^/]*$/, '')
  const host = known.find(
    ({ command, npxPackage, program }) => name && [command, npxPackage ?? program?.package].includes(name),
  )
  return host && { command: host.command, args: args.slice(index + 1) }
}

/** The index of the first argument that is neither a flag nor the value of one. `--` counts as such an argument. */
function firstOperand(args: readonly string[], takesValue: (flag: string) => boolean): number {
  const isFlag = (arg = ''): boolean => arg.startsWith('-') && arg !== '--'
  const awaitsValue = (arg = ''): boolean => /^(-\w|--[^=]+)$/.test(arg) && takesValue(arg)
  return args.findIndex((arg, index) => arg === '--' || (!isFlag(arg) && !awaitsValue(args[index - 1])))
}
