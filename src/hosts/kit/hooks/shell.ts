// The recorder for a host that can be made to run a script of ours around each hook. It is a shell function, because
// the start of a Node process would take a tenth of a second out of the hook's timeout.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { RecordPaths, WayIn } from './protocol.ts'

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}

/**
 * Writes a script for sh, bash or zsh, and returns its path. Its `body` can call
 * `troupe_record <shell> <command> <plugin root>`, which runs the hook and exits with its status.
 */
export function writeScript(way: WayIn, name: string, body: string): string {
  const file = join(way.dir, name)
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, `#!/bin/sh\n${recorder(way)}\n${body}\n`, { mode: 0o755 })
  return file
}

// Output passes through as it comes, and nothing waits for the copying. So a hook that leaves a process behind ends,
// and keeps the host's pipes open, exactly as it would without us. `command -p` ignores the hook's PATH.
function recorder({ log, texts }: RecordPaths): string {
  return `troupe_note() { printf '{"pid":%s,"type":%s}\\n' $$ "$1" >>${shellWord(log)}; }
troupe_copy() { trap '' TERM; command -p tee "$1"; troupe_note '"closed"'; }
troupe_record() {
  troupe_run=${shellWord(texts)}/$$
  # A process can outlive its test, and with it these folders.
  command -p mkfifo "$troupe_run.0" "$troupe_run.1" "$troupe_run.2" 2>/dev/null || exec "$1" -c "$2"
  printf %s "$2" >"$troupe_run.command"
  printf %s "$3" >"$troupe_run.root"
  command -p cat >"$troupe_run.stdin"
  troupe_note '"start","recorder":'$$
  command -p cat "$troupe_run.stdin" >"$troupe_run.0" 2>/dev/null &
  troupe_copy "$troupe_run.stdout" 2>/dev/null <"$troupe_run.1" &
  troupe_copy "$troupe_run.stderr" >&2 2>/dev/null <"$troupe_run.2" &
  case $2 in
    # A new shell would have this one as its $PPID, and a subshell keeps the host's.
    *PPID*) (troupe_run=$2; set --; eval "$troupe_run") ;;
    *) "$1" -c "$2" ;;
  esac <"$troupe_run.0" >"$troupe_run.1" 2>"$troupe_run.2"
  set -- $?
  troupe_note '"exit","code":'"$1"
  exit "$1"
}`
}
