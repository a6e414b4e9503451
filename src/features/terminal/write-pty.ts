import { writeSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import type { RawPty } from './spawn-pty.ts'

const RETRY_MS = 2

/** Returns a function that sends input in order. It resolves with false if the terminal closed before all was sent. */
export function createWriter(pty: RawPty): (text: string) => Promise<boolean> {
  if (process.platform === 'win32')
    return async (text) => {
      pty.write?.(text)
      return true
    }
  const { _socket: socket, fd } = pty as unknown as { _socket: { destroyed: boolean }; fd: number }
  // node-pty's own write spins for as long as the program does not read, and no deadline could end that.
  const send = async (input: Buffer): Promise<boolean> => {
    for (let sent = 0; sent < input.length; ) {
      if (socket.destroyed) return false
      try {
        sent += writeSync(fd, input, sent)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return false
        // Node has no event for room in a terminal's buffer.
        await setTimeout(RETRY_MS)
      }
    }
    return true
  }
  let queue = Promise.resolve(true)
  return (text) => {
    queue = queue.then(() => send(Buffer.from(text)))
    return queue
  }
}
