import { randomUUID } from 'node:crypto'
import { placeInHome } from '../../base/in-home.ts'
import { ownFile } from '../../base/own-file.ts'
import type { LaunchContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'

/** Runs the program to its end, with these further arguments. If the run fails, the agent's process exits and this never settles. */
export type Run = (args: readonly string[]) => Promise<void>

/** Starts the agent's process for a program that is run once for each prompt. */
export async function startRunner(
  context: LaunchContext,
  [program, ...args]: readonly [string, ...string[]],
  env: Env,
): Promise<Run> {
  const marker = `troupe-run-ended-${randomUUID()}`
  let onEnded = (): void => {}
  const runner = await context.spawn(program, args, {
    env,
    runner: [process.execPath, ownFile('./runner-main', import.meta.url), marker],
    onStdoutLine(line) {
      if (!line.endsWith(marker)) return false
      // The program's last line may have had no line break.
      if (line !== marker) context.emit({ type: 'output', stream: 'stdout', text: line.slice(0, -marker.length) })
      onEnded()
      return true
    },
  })
  return (promptArgs) =>
    new Promise((resolve) => {
      onEnded = resolve
      runner.write(`${JSON.stringify(placeInHome(promptArgs, context.home))}\n`)
    })
}
