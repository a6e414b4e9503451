// The hosts that `troupe install` knows. To add one:
// - Write src/hosts/<name>/: the adapter, made with `defineInstalledHost` from kit/, and an `entry.ts` with its KnownHost.
//   Declare what it cannot do in `unsupported`, and type its connection as `ConnectionFor<Api, typeof UNSUPPORTED>`. The
//   compiler then asks for the method of every other capability.
// - Put its version in pins/<name>/, its entry in the list below, and its entry point in the `exports` of package.json.
// - Run the shared tests on it with a file in e2e/hosts/, and add it to e2e/mcp/hosts.ts.
// - Give it a page, and list its exports in docs/api.md. scripts/capabilities.ts writes its row in docs/hosts.md.

import { claudeCodeEntry } from './claude-code/entry.ts'
import { codexEntry } from './codex/entry.ts'
import { dshEntry } from './dsh/entry.ts'
import { geminiEntry } from './gemini/entry.ts'
import { specOf, withRunRelease } from './install/program.ts'
import { parseHostSpec, RELEASE_VARIABLE } from './install/release.ts'
import type { KnownHost } from './known-host.ts'
import { opencodeEntries } from './opencode/entry.ts'
import { addProbeCommand } from './opencode/probe/command.ts'
import { piEntry } from './pi/entry.ts'
import { qwenEntry } from './qwen/entry.ts'

/** A new host is added here, and needs a folder beside this file and one in `pins/`. */
export const HOSTS: readonly KnownHost[] = [
  dshEntry,
  ...opencodeEntries,
  piEntry,
  codexEntry,
  claudeCodeEntry,
  geminiEntry,
  qwenEntry,
]

/** Each adds a `troupe` command that is about one host only. */
export const HOST_COMMANDS = [addProbeCommand]

export const HOST_NAMES: readonly string[] = HOSTS.map(({ program }) => program.name)

/** A name without a version stands for every version. */
export function findHosts(names: readonly string[]): KnownHost[] {
  const found = names.flatMap((name) => {
    const { names, release } = parseHostSpec(name, HOST_NAMES)
    if (release !== undefined) throw new Error(`Name the host alone, and set ${RELEASE_VARIABLE}=${name}.`)
    return names.map(hostNamed)
  })
  return [...new Set(found)]
}

/** Takes `pi@1.9.1` too. Each program has the release that is written there, or else that of TROUPE_RELEASE. */
export function findReleases(specs: readonly string[]): KnownHost[] {
  const found = specs.flatMap((spec) => {
    const { names, release } = parseHostSpec(spec, HOST_NAMES)
    return names.map(hostNamed).map((host) => ({ ...host, program: withRunRelease({ ...host.program, release }) }))
  })
  return [...new Map(found.map((host) => [specOf(host.program), host])).values()]
}

function hostNamed(name: string): KnownHost {
  return HOSTS[HOST_NAMES.indexOf(name)] as KnownHost
}
