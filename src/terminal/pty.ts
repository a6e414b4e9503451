import { closeSync, constants as files, openSync } from 'node:fs'
import { constants } from 'node:os'
import type { IPty } from '@lydell/node-pty'
import type { Child, Exit } from '../process/child.ts'
import { settlesWithin } from '../process/deadline.ts'
import { sendSignal } from '../process/signal.ts'
import { startSpanOf } from '../process/table.ts'
import type { Screen, Size } from './screen.ts'

const HANG_UP_GRACE_MS = 2000
const BACKLOG_LIMIT = 256 * 1024

export interface Program {
  command: string
  args: readonly string[]
  cwd: string
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>
}

/** `exited` resolves once all that the program wrote is on the screen. */
export interface Pty extends Pick<Child, 'pid' | 'started' | 'exited' | 'write'> {
  resize(size: Size): void
  /** SIGHUP, and SIGKILL if that does not end it. */
  hangUp(): Promise<Exit>
}

/** Starts a program in a session of its own, unless the signal has aborted by then. */
export async function startPty(program: Program, screen: Screen, signal: AbortSignal): Promise<Pty> {
  const { spawn } = await import('@lydell/node-pty')
  signal.throwIfAborted()
  const { command, args, cwd, env } = program
  const { emulator } = screen
  const before = Date.now()
  const pty = spawn(command, [...args], { cwd, env, cols: emulator.cols, rows: emulator.rows })
  const letGo = holdOpen(pty)
  let alive = true
  const write = (text: string): void => void (alive && pty.write(text))
  // The emulator's answers to the program's questions, such as where the cursor is.
  emulator.onData(write)

  let backlog = 0
  pty.onData(async (output) => {
    backlog += output.length
    if (backlog > BACKLOG_LIMIT) pty.pause()
    await screen.write(output)
    backlog -= output.length
    if (backlog <= BACKLOG_LIMIT) pty.resume()
  })
  const exited = new Promise<Exit>((resolve) => {
    pty.onExit(async ({ exitCode, signal }) => {
      alive = false
      letGo()
      await screen.write('')
      screen.capture()
      const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0]
      resolve(name ? { code: null, signal: name } : { code: exitCode, signal: null })
    })
  })

  return {
    pid: pty.pid,
    started: startSpanOf(pty.pid, before),
    exited,
    write,
    resize({ cols, rows }) {
      emulator.resize(cols, rows)
      screen.capture()
      if (alive) pty.resize(cols, rows)
    },
    async hangUp() {
      letGo()
      if (alive) pty.kill()
      if (!(await settlesWithin(HANG_UP_GRACE_MS, exited)) && alive) sendSignal(pty.pid, 'SIGKILL')
      return exited
    },
  }
}

// Once nobody has the program's side open, Node reads 4 KB more at most, and the program's last words are lost.
function holdOpen(pty: IPty): () => void {
  const path: unknown = Reflect.get(pty, 'ptsName')
  let fd = process.platform === 'linux' ? openSync(String(path), files.O_RDWR | files.O_NOCTTY) : undefined
  return () => {
    if (fd !== undefined) closeSync(fd)
    fd = undefined
  }
}
