import { constants } from 'node:os'
import { settlesWithin } from '../../base/deadline.ts'
import type { Child, Exit } from '../../process/child.ts'
import { sendSignal } from '../../process/signal.ts'
import { startSpanOf } from '../../process/table.ts'
import { readPty } from './read-pty.ts'
import type { Screen, Size } from './screen.ts'
import { createWriter } from './write-pty.ts'

const HANG_UP_GRACE_MS = 2000

export interface Program {
  command: string
  args: readonly string[]
  cwd: string
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>
}

/** `exited` resolves once all that the program wrote is on the screen. */
export interface Pty extends Pick<Child, 'pid' | 'started' | 'exited'> {
  /** Stays pending if the program ends before it has read the text, so that the test is told of the exit instead. */
  write(text: string): Promise<void>
  resize(size: Size): void
  /** SIGHUP, and SIGKILL if that does not end it. */
  hangUp(): Promise<Exit>
}

/** Starts a program in a new pseudo-terminal, unless the signal has aborted by then. */
export async function startPty(program: Program, screen: Screen, signal: AbortSignal): Promise<Pty> {
  const { spawn } = await import('@lydell/node-pty')
  signal.throwIfAborted()
  const { command, args, cwd, env } = program
  const { emulator } = screen
  const before = Date.now()
  const pty = spawn(command, [...args], { cwd, env, cols: emulator.cols, rows: emulator.rows })
  let alive = true
  const write = createWriter(pty)
  // The emulator answers the program's queries, such as that for the cursor's position.
  emulator.onData(write)

  readPty(pty, (output) => screen.write(output))
  const exited = new Promise<Exit>((resolve) => {
    pty.onExit(async ({ exitCode, signal }) => {
      alive = false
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
    write: async (text) => ((await write(text)) ? undefined : new Promise(() => {})),
    resize({ cols, rows }) {
      emulator.resize(cols, rows)
      screen.capture()
      if (alive) pty.resize(cols, rows)
    },
    async hangUp() {
      if (alive) pty.kill()
      if (!(await settlesWithin(HANG_UP_GRACE_MS, exited)) && alive) sendSignal(pty.pid, 'SIGKILL')
      return exited
    },
  }
}
