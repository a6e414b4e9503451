import { stripVTControlCharacters } from 'node:util'
import { startChild } from '../process/child.ts'
import { buildEnv, type Env } from './env.ts'

const SHOWN_LINES = 25

export interface RunOptions {
  home: string
  /** Whose process it is, in `troupe.strays()`. */
  name: string
  cwd: string
  env?: Env
  /** Gets the function that ends the command. Without it, the command ends with the troupe at the latest. */
  defer?(cleanup: () => Promise<void>): void
}

export interface RunResult {
  failed: boolean
  stdout: string
  /** Both streams. */
  output: string
}

/** Runs a command to its end. It has the sandbox's environment, by which the reaper and the watchdog know it. */
export async function runInHome(command: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const stdout: string[] = []
  const output: string[] = []
  const child = await startChild(command, args, {
    cwd: options.cwd,
    env: buildEnv(options.home, options.name, options.env),
    onOutput: (_stream, line) => output.push(line),
    onProtocolLine(line) {
      stdout.push(line)
      return false
    },
  })
  options.defer?.(async () => {
    child.signal('SIGKILL')
    await child.exited
  })
  child.closeStdin()
  const { code } = await child.exited
  return { failed: code !== 0, stdout: stdout.join('\n'), output: stripVTControlCharacters(output.join('\n')) }
}

export function lastLines(output: string): string {
  const lines = output.split('\n').filter((line) => /\w/.test(line))
  return lines.slice(-SHOWN_LINES).join('\n')
}
