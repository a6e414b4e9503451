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

const PERL = '/usr/bin/perl'

// Claude Code gives a hook sockets, which Linux does not open as /dev/stdin or /dev/stderr. A shell cannot make one, and
// Perl starts in two milliseconds. This runs its arguments with a socket in place of each stream, and copies the data.
const WITH_SOCKETS = `delete $ENV{PERL_BADLANG};
@streams = (*STDIN, *STDOUT, *STDERR);
for $stream (@streams) {
  $is_input = fileno($stream) == 0;
  socketpair my $ours, my $hooks, 1, 1, 0 or last;
  if (!fork) {
    exit if fork;
    $SIG{TERM} = "IGNORE";
    close $_ for $hooks, grep { $_ ne $stream } @streams;
    ($from, $to) = $is_input ? ($stream, $ours) : ($ours, $stream);
    syswrite $to, $data while sysread $from, $data, 65536;
    exit;
  }
  wait;
  open $stream, $is_input ? "<&" : ">&", $hooks;
}
exec @ARGV`

// Output passes through as it comes, and nothing waits for the copying. So a hook that leaves a process behind ends,
// and keeps the host's pipes open, exactly as it would without us. `command -p` ignores the hook's PATH.
function recorder({ log, texts }: RecordPaths): string {
  return `troupe_note() { printf '{"pid":%s,"type":%s}\\n' $$ "$1" >>${shellWord(log)}; }
troupe_copy() { trap '' TERM; command -p tee "$1"; troupe_note '"closed"'; }
troupe_record() {
  troupe_run=${shellWord(texts)}/$$
  # A process can outlive its test, and with it these folders.
  command -p mkfifo "$troupe_run.1" "$troupe_run.2" 2>/dev/null || exec "$1" -c "$2"
  printf %s "$2" >"$troupe_run.command"
  printf %s "$3" >"$troupe_run.root"
  command -p cat >"$troupe_run.stdin"
  troupe_note '"start","recorder":'$$
  troupe_perl=
  [ -S /dev/stdin ] && [ -x ${PERL} ] && troupe_perl=${PERL}
  troupe_copy "$troupe_run.stdout" 2>/dev/null <"$troupe_run.1" &
  troupe_copy "$troupe_run.stderr" >&2 2>/dev/null <"$troupe_run.2" &
  # The input comes through an unnamed pipe, because opening a named one as /dev/stdin would wait for a new writer.
  { command -p cat "$troupe_run.stdin" 2>/dev/null & } | (
    # A new shell would have this one as its $PPID, and a subshell keeps the host's.
    case $2 in *PPID*) troupe_run=$2; set --; eval "$troupe_run"; exit ;; esac
    [ -z "$troupe_perl" ] && exec "$1" -c "$2"
    export PERL_BADLANG=0
    exec "$troupe_perl" -e ${shellWord(WITH_SOCKETS)} -- "$1" -c "$2"
  ) >"$troupe_run.1" 2>"$troupe_run.2"
  set -- $?
  troupe_note '"exit","code":'"$1"
  exit "$1"
}`
}
