import { join } from 'node:path'
import { writeAtomically } from '../../base/files.ts'
import { INNER_SANDBOX_REQUEST } from '../../sandbox/confine/protocol.ts'
import { cacheDir } from '../install/program.ts'

// Codex has bubblewrap run a second stage of its own, which checks for a real namespace. The script skips that stage,
// whose only other job is to cut off the network.
const SCRIPT = `#!/bin/sh
case $1 in --help) echo '--argv0 --as-pid-1 --perms --ro-bind-fd'; exit;; esac
command -p mkdir ${INNER_SANDBOX_REQUEST} 2>/dev/null || {
  echo "bwrap: Codex's sandbox needs user namespaces, or a launch by an agent or by troupe.run()." >&2; exit 1; }
while [ $# -gt 0 ] && [ "$1" != -- ]; do [ "$1" = --chdir ] && cd "$2"; shift; done; shift
case " $* " in *' --apply-seccomp-then-exec '*) while [ "$1" != -- ]; do shift; done; shift;; esac
exec "$@"
`

/**
 * Writes a `bwrap` that has the warden enforce Codex's rules, and returns its folder. That is in the cache,
 * because Codex passes over one that its commands could change, as they can all of /tmp.
 */
export function writeBwrapStandIn(): string {
  const dir = join(cacheDir(), 'bwrap-stand-in')
  writeAtomically(join(dir, 'bwrap'), SCRIPT, 0o755)
  return dir
}
