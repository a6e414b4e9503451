// A plugin's hooks module runs inside Claude Code, which tells only its debug log when that fails.
import { join, resolve } from 'node:path'
import { flagValue, hasFlag } from '../../base/flags.ts'
import type { LaunchContext } from '../../core/host.ts'
import { tailLines } from '../kit/tail.ts'

const LOAD_FAILURE = /^\S+ \[ERROR\] (?!cc-plugin-)(\S+: hooks module did not load.*)/
const RUN_FAILURE =
  /^\S+ \[\w+\] (?!cc-plugin-)(\S+: (\S+ hook skipped|\$\S+: the callback threw).*|hooks worker: a promise .* rejected.*)/

export interface ModuleErrors {
  /** To add to Claude Code's arguments. */
  args: string[]
  /** Emits at once what the log has so far. */
  catchUp(): void
}

/** `args` are all the others that this launch gets. `dir` is a folder for it alone. */
export function followModuleErrors(
  context: Pick<LaunchContext, 'cwd' | 'emit' | 'defer'>,
  args: readonly string[],
  dir: string,
): ModuleErrors {
  if (!hasFlag(args, '--plugin-dir')) return { args: [], catchUp() {} }
  const given = flagValue(args, '--debug-file')
  const file = given ? resolve(context.cwd, given) : join(dir, 'debug.log')
  // It tries to load a module more than once.
  const notLoaded = new Set<string>()
  const catchUp = tailLines(context, file, (line) => {
    const [, load] = LOAD_FAILURE.exec(line) ?? []
    const [, failure = load] = RUN_FAILURE.exec(line) ?? []
    if (failure === undefined || notLoaded.has(failure)) return
    if (load) notLoaded.add(load)
    context.emit({
      type: 'error',
      source: 'plugin',
      text: `A hooks module failed, and Claude Code went on.\n${failure}`,
    })
  })
  return { args: given ? [] : [`--debug-file=${file}`], catchUp }
}
