import { closeSync } from 'node:fs'
import { constants } from 'node:os'
import { ReadStream } from 'node:tty'
import { settlesWithin } from '../../base/deadline.ts'
import type { Exit, Subprocess } from '../../process/child.ts'
import { sendSignal } from '../../process/signal.ts'
import { startSpanOf } from '../../process/table.ts'
import { type ConfinedStart, confine } from '../../sandbox/confine/confinement.ts'
import type { Program } from '../../sandbox/confine/protocol.ts'
import type { Size } from './screen.ts'

// As in node-pty: a child that outlives the program keeps the terminal open, and is not waited for any longer.
const LAST_OUTPUT_MS = 200

export type { Program }

/** The part of node-pty's terminal that we use. On Unix it also has node-pty's private `_socket` and `fd`. */
export interface RawPty {
  onData(listener: (output: string) => void): unknown
  pause(): void
  resume(): void
  /** Only used on Windows. */
  write?(text: string): void
}

export interface SpawnedPty extends RawPty, Pick<Subprocess, 'pid' | 'started' | 'ended'> {
  resize(cols: number, rows: number): void
  hangUp(): void
}

/** Starts a program in a new pseudo-terminal, confined like the troupe's agents. */
export async function spawnPty(given: Program, size: Size, signal: AbortSignal): Promise<SpawnedPty> {
  const program = { ...given, env: { ...given.env, PWD: given.cwd, TERM: given.env.TERM || 'xterm' } }
  const { launch, prefix = [] } = await confine(program)
  if (launch) return spawnByWarden(launch, size, signal)
  const { spawn } = await import('@lydell/node-pty')
  signal.throwIfAborted()
  const [command, ...args] = [...prefix, program.command, ...program.args]
  const before = Date.now()
  const pty = spawn(command as string, args, { cwd: program.cwd, env: program.env, cols: size.cols, rows: size.rows })
  const ended = new Promise<Exit>((resolve) => {
    pty.onExit(({ exitCode, signal }) => {
      const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0]
      resolve(name ? { code: null, signal: name } : { code: exitCode, signal: null })
    })
  })
  return Object.assign(pty, { started: startSpanOf(pty.pid, before), ended, hangUp: () => pty.kill() })
}

async function spawnByWarden(
  launch: NonNullable<ConfinedStart['launch']>,
  { cols, rows }: Size,
  signal: AbortSignal,
): Promise<SpawnedPty> {
  const { openTerminal, resizeTerminal } = await import('../../sandbox/confine/linux/terminal.ts')
  signal.throwIfAborted()
  const { fd, path } = openTerminal()
  resizeTerminal(fd, cols, rows)
  const { pid, start, ended } = await launch(path).catch((error) => {
    closeSync(fd)
    throw error
  })
  // Reading fails with EIO once the program's end is closed.
  const socket = new ReadStream(fd).on('error', () => {})
  const closed = new Promise((resolve) => socket.once('close', resolve))
  const pty: SpawnedPty = {
    pid,
    started: { earliest: start, latest: start },
    ended: ended.finally(async () => (await settlesWithin(LAST_OUTPUT_MS, closed)) || socket.destroy()),
    onData: (listener) => socket.on('data', listener),
    pause: () => socket.pause(),
    resume: () => socket.resume(),
    resize: (cols, rows) => socket.destroyed || resizeTerminal(fd, cols, rows),
    hangUp: () => sendSignal(pid, 'SIGHUP'),
  }
  return Object.assign(pty, { _socket: socket, fd })
}
