// Claude Code tells only its debug log when it cannot parse a part of a plugin, and when a plugin's hooks module fails.
import { existsSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { flagValue, hasFlag } from '../../base/flags.ts'
import { tailLines } from '../../base/tail.ts'
import type { LaunchContext } from '../../core/host.ts'
import type { Fault } from '../kit/parts/declared.ts'
import { toErrors } from '../kit/parts/index.ts'

const LOAD_FAILURE = /^\S+ \[ERROR\] (?!cc-plugin-)(\S+: hooks module did not load.*)/
const RUN_FAILURE =
  /^\S+ \[\w+\] (?!cc-plugin-)(\S+: (\S+ hook skipped|\$\S+: the callback threw).*|hooks worker: a promise .* rejected.*)/
const BAD_FRONT_MATTER = /^\S+ \[WARN\] Failed to parse YAML frontmatter in (.+?\.md): (.*)/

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
  onFault = (fault: Fault): void => toErrors([fault]).forEach(context.emit),
): ModuleErrors {
  if (!hasFlag(args, '--plugin-dir', '--add-dir')) return { args: [], catchUp() {} }
  const given = flagValue(args, '--debug-file')
  const file = given ? resolve(context.cwd, given) : join(dir, 'debug.log')
  // It tries to load each file more than once.
  const notLoaded = new Set<string>()
  const catchUp = tailLines(context, file, (line) => {
    const [, path, reason] = BAD_FRONT_MATTER.exec(line) ?? []
    if (path !== undefined && !notLoaded.has(path)) {
      notLoaded.add(path)
      const text = `Claude Code ignores its front matter, with any limits that it sets: ${reason}`
      onFault({ file: existsSync(path) ? realpathSync(path) : path, text })
    }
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
