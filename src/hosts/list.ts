import { claudeCodeEntry } from './claude-code/entry.ts'
import { codexEntry } from './codex/entry.ts'
import { dshEntry } from './dsh/entry.ts'
import type { KnownHost } from './known-host.ts'
import { opencodeEntries } from './opencode/entry.ts'
import { addProbeCommand } from './opencode/probe/command.ts'
import { piEntry } from './pi/entry.ts'

/** A new host is added here, and needs a folder beside this file and one in `pins/`. */
export const HOSTS: readonly KnownHost[] = [dshEntry, ...opencodeEntries, piEntry, codexEntry, claudeCodeEntry]

/** Each adds a `troupe` command that is about one host only. */
export const HOST_COMMANDS = [addProbeCommand]

export const HOST_NAMES: readonly string[] = HOSTS.map(({ program }) => program.name)

/** A name without a version stands for every version. */
export function findHosts(names: readonly string[]): KnownHost[] {
  const found = names.flatMap((name) => {
    const hosts = HOSTS.filter(({ program }) => program.name === name || program.name.startsWith(`${name}-v`))
    if (hosts.length === 0) throw new Error(`There is no host '${name}'. The hosts are: ${HOST_NAMES.join(', ')}.`)
    return hosts
  })
  return [...new Set(found)]
}
