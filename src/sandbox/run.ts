import { stripVTControlCharacters } from 'node:util'
import { startConfined } from './confine/start.ts'
import { buildEnv, type Env } from './env.ts'

const SHOWN_LINES = 25

export interface RunOptions {
  home: string
  /** The agent that `troupe.strays()` names as its owner. */
  name: string
  cwd: string
  env?: Env
  /** It may reach other machines. */
  online?: boolean
  /** Registers a clean-up that kills the command. Without this, it may run until the troupe closes. */
  defer?(cleanup: () => Promise<void>): void
}

export interface RunResult {
  failed: boolean
  stdout: string
  /** stdout and stderr together, without colours. */
  output: string
}

/** Runs a command to its end. It gets the sandbox's environment, so the troupe's clean-up can find it. */
export async function runInHome(command: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const stdout: string[] = []
  const output: string[] = []
  const child = await startConfined(command, args, {
    online: options.online,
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
