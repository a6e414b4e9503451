// How a shim and the troupe talk. A shell has no sockets, and starting Node for one would be most of a launch's cost.
// So the shim writes its request to a file, writes its pid to a named pipe, and waits on a pipe of its own for the answer.
import { closeSync, constants, mkdirSync, openSync, readFileSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { Socket } from 'node:net'
import { join } from 'node:path'
import { readLines } from '../base/lines.ts'
import type { Env } from '../sandbox/env.ts'

/** What a shim says of the launch that it stands in for. */
export interface ShimRequest {
  /** The agent whose set of shims it is in. */
  owner: string
  command: string
  pid: number
  args: string[]
  cwd: string
  env: Env
  /** Its stdin is a terminal. */
  inTerminal: boolean
}

const BELL = 'bell'

/** The script of a shim that asks the server in `dir`, and then runs its answer. */
export function shimScript(dir: string, owner: string, command: string): string {
  return `#!/bin/sh
troupe_file=${shellQuote(dir)}/$$
command -p mkfifo "$troupe_file.pipe" || exit 127
troupe_tty=; [ -t 0 ] && troupe_tty=1
{ pwd -P; printf '\\0%s' ${shellQuote(owner)} ${shellQuote(command)} "$troupe_tty" "$#" "$@" ''; /usr/bin/env -0; } >"$troupe_file"
{ echo $$ 1<>${shellQuote(join(dir, BELL))}; read -r troupe_line; } <>"$troupe_file.pipe"
. "$troupe_file.sh"
`
}

/** Answers each shim with a shell script. Resolves with the function that closes the server. */
export async function serveShims(
  dir: string,
  answer: (request: ShimRequest) => Promise<string>,
  onError: (error: Error) => void,
): Promise<() => Promise<void>> {
  mkdirSync(dir, { recursive: true })
  const { execa } = await import('execa')
  await execa('/bin/sh', ['-c', 'command -p mkfifo "$0"', join(dir, BELL)])
  // Opened for writing too, or it would end each time that a shim closes it.
  const bell = new Socket({ fd: openSync(join(dir, BELL), constants.O_RDWR | constants.O_NONBLOCK), writable: false })
  const respond = async (pid: number): Promise<void> => {
    const file = join(dir, String(pid))
    const script = await answer(takeRequest(file, pid))
    if (bell.destroyed) return
    writeFileSync(`${file}.sh`, `${script}\n`)
    const pipe = openSync(`${file}.pipe`, constants.O_RDWR | constants.O_NONBLOCK)
    rmSync(`${file}.pipe`)
    writeSync(pipe, '\n')
    closeSync(pipe)
  }
  readLines(bell, 32, (line) => void respond(Number(line)).catch(onError))
  return async () => {
    bell.destroy()
    // The answers hold the workers' variables, which a home that is kept should not.
    rmSync(dir, { recursive: true, force: true })
  }
}

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}

function takeRequest(file: string, pid: number): ShimRequest {
  const [cwd = '', owner = '', command = '', tty, count, ...rest] = readFileSync(file, 'utf8').split('\0')
  rmSync(file)
  const args = rest.splice(0, Number(count))
  const variables = rest.filter(Boolean).map((entry) => entry.split(/=(.*)/s, 2))
  return {
    owner,
    command,
    pid,
    args,
    inTerminal: tty === '1',
    cwd: cwd.replace(/\n$/, ''),
    env: Object.fromEntries(variables),
  }
}
