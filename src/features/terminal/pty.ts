import { settlesWithin } from '../../base/deadline.ts'
import type { Child, Exit } from '../../process/child.ts'
import { sendSignal } from '../../process/signal.ts'
import { readPty } from './read-pty.ts'
import type { Screen, Size } from './screen.ts'
import { type Program, spawnPty } from './spawn-pty.ts'
import { createWriter } from './write-pty.ts'

const HANG_UP_GRACE_MS = 2000

export type { Program }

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
  const { emulator } = screen
  const pty = await spawnPty(program, emulator, signal)
  let alive = true
  const write = createWriter(pty)
  // The emulator answers the program's queries, such as that for the cursor's position.
  emulator.onData(write)

  readPty(pty, (output) => screen.write(output))
  const exited = pty.ended.then(async (exit) => {
    alive = false
    await screen.write('')
    screen.capture()
    return exit
  })

  return {
    pid: pty.pid,
    started: pty.started,
    exited,
    write: async (text) => ((await write(text)) ? undefined : new Promise(() => {})),
    resize({ cols, rows }) {
      emulator.resize(cols, rows)
      screen.capture()
      if (alive) pty.resize(cols, rows)
    },
    async hangUp() {
      if (alive) pty.hangUp()
      if (!(await settlesWithin(HANG_UP_GRACE_MS, exited)) && alive) sendSignal(pty.pid, 'SIGKILL')
      return exited
    },
  }
}
