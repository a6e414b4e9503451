import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { once } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { spawn } from 'cross-spawn'
import treeKill from 'tree-kill'
import { settlesWithin } from '../base/deadline.ts'
import { PROTOCOL_LINE_LIMIT, readLines } from '../base/lines.ts'
import type { Exit } from './exit.ts'
import type { StartSpan } from './row.ts'
import { sendSignal } from './signal.ts'
import { readTable, startSpanOf } from './table.ts'

const LINE_LIMIT = 16 * 1024
const MAX_DRAIN_ROUNDS = 16
const windows = process.platform === 'win32'

export type { Exit }

export interface ChildOptions {
  cwd: string
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>
  onOutput(stream: 'stdout' | 'stderr', line: string): void
  /**
   * For a program that speaks a protocol on stdout: gets each line first. If it returns true, `onOutput` does not
   * get the line.
   */
  onProtocolLine?(line: string, isCut: boolean): boolean
  /** Gets the output as it comes, in place of the two above. */
  onData?(stream: 'stdout' | 'stderr', chunk: Buffer): void
}

export interface Child {
  pid: number
  started: StartSpan
  /** Resolves once the process has ended and all that it wrote has been read. */
  exited: Promise<Exit>
  isAlive(): boolean
  write(text: string): void
  closeStdin(): void
  /** Signals the process and the children that stayed in its group. Does nothing after its exit. */
  signal(name: 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void
  /** Kills this process alone, and thaws its group. On Windows, a .cmd shim and its program count as one. */
  killAlone(): void
  /** Asks it to end (by SIGTERM unless `ask` says how), and after `graceMs` kills it (with its group unless `kill` says how). */
  stop(graceMs: number, ask?: () => void, kill?: () => unknown): Promise<Exit>
}

/** A process that has just been started. */
export interface Subprocess extends Pick<Child, 'pid' | 'started'> {
  stdin: Writable
  stdout: Readable
  stderr: Readable
  ended: Promise<Exit>
}

/** Starts a program in a process group of its own. With `start`, another process does that for us. */
export async function startChild(
  command: string,
  args: readonly string[],
  options: ChildOptions,
  start: () => Promise<Subprocess> = () => launch(command, args, options),
): Promise<Child> {
  const subprocess = await start().catch((cause: Error) => {
    throw new Error(`Could not start ${command}: ${cause.message}`, { cause })
  })
  const { pid, started } = subprocess

  const flushers = [readOutput(subprocess.stdout, 'stdout', options), readOutput(subprocess.stderr, 'stderr', options)]
  subprocess.stdin.on('error', () => {})

  let alive = true
  // The `close` event waits for the pipes to close, which never happens while a daemon that inherited them runs.
  const exited = subprocess.ended.then(async (exit) => {
    alive = false
    await drain([subprocess.stdout, subprocess.stderr])
    for (const flush of flushers) flush()
    return exit
  })

  const signal: Child['signal'] = (name) => {
    if (!alive) return
    if (!windows) void (sendSignal(-pid, name) || sendSignal(pid, name))
    // Windows has no signals, and tree-kill ends the tree whichever one it is given.
    else if (name === 'SIGKILL') treeKill(pid, name, (error) => error && alive && sendSignal(pid, name))
  }

  const terminate = (): unknown => (windows ? killThroughShims(pid) : sendSignal(pid, 'SIGTERM'))

  return {
    pid,
    started,
    exited,
    signal,
    killAlone() {
      if (windows) return void (alive && killThroughShims(pid))
      if (alive) sendSignal(pid, 'SIGKILL')
      signal('SIGCONT')
    },
    isAlive: () => alive,
    write: (text) => void subprocess.stdin.write(text),
    closeStdin: () => void subprocess.stdin.end(),
    async stop(graceMs, ask = terminate, kill = () => signal('SIGKILL')) {
      if (alive) ask()
      signal('SIGCONT')
      if (!(await settlesWithin(graceMs, exited))) await kill()
      return exited
    },
  }
}

/** On Windows, to end only the cmd.exe that runs a .cmd shim would leave the program behind it running. */
export async function killThroughShims(pid: number): Promise<void> {
  const table = await readTable().catch(() => [])
  const doomed = table.filter((row) => row.pid === pid)
  for (const shim of doomed) {
    if (!/^("[^"]*|[^" ]*)\bcmd(\.exe)?"? /i.test(shim.command())) continue
    doomed.push(...table.filter(({ parent, start }) => parent === shim.pid && start >= shim.start))
  }
  for (const each of [...doomed.slice(1).reverse(), { pid }]) sendSignal(each.pid, 'SIGKILL')
}

// Not execa, because loading its 150 modules would add 0.1 s to every test file.
async function launch(command: string, args: readonly string[], { cwd, env }: ChildOptions): Promise<Subprocess> {
  const before = Date.now()
  const subprocess = spawn(command, args, { cwd, env, detached: !windows, windowsHide: true })
  if (subprocess.pid === undefined) await once(subprocess, 'spawn')
  // On Windows, a command that the shell does not find is reported like this before its exit.
  const { stdin, stdout, stderr } = subprocess.on('error', () => {}) as ChildProcessWithoutNullStreams
  const pid = subprocess.pid as number
  const ended = new Promise<Exit>((resolve) => subprocess.once('exit', (code, signal) => resolve({ code, signal })))
  return { pid, started: startSpanOf(pid, before), stdin, stdout, stderr, ended }
}

function readOutput(stream: Readable, name: 'stdout' | 'stderr', options: ChildOptions): () => void {
  if (options.onData) {
    stream.on('data', (chunk: Buffer) => options.onData?.(name, chunk))
    return () => {}
  }
  const protocol = name === 'stdout' ? options.onProtocolLine : undefined
  return readLines(stream, protocol ? PROTOCOL_LINE_LIMIT : LINE_LIMIT, (line, cut) => {
    if (protocol?.(line, cut)) return
    // The slice is copied through a buffer, because a slice of a string keeps the whole string in memory.
    const text = line.length > LINE_LIMIT ? Buffer.from(line.slice(0, LINE_LIMIT)).toString() : line
    options.onOutput(name, cut || text !== line ? `${text} [cut]` : text)
  })
}

// All that a dead process wrote is already in the pipe, so it has been read once a turn of the event loop brings
// no data.
async function drain(streams: readonly Readable[]): Promise<void> {
  let busy = true
  const onData = (): void => {
    busy = true
  }
  for (const stream of streams) stream.on('data', onData)
  await setImmediate()
  for (let round = 0; busy && round < MAX_DRAIN_ROUNDS; round++) {
    busy = false
    await setImmediate()
  }
  for (const stream of streams) stream.off('data', onData)
}
