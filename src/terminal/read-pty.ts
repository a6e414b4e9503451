import { readSync } from 'node:fs'
import type { Socket } from 'node:net'
import type { IPty } from '@lydell/node-pty'

const BACKLOG_LIMIT = 256 * 1024
// More than the kernel holds. Past this, the writer is an orphan that may never stop.
const MAX_LAST_READS = 256

/** Hands all of a program's output to `draw`, no faster than that takes it, and before the exit is reported. */
export function readPty(pty: IPty, draw: (output: Uint8Array) => Promise<void>): void {
  const isUnix = process.platform !== 'win32'
  let backlog = 0
  pty.onData(async (output) => {
    backlog += output.length
    if (backlog > BACKLOG_LIMIT) pty.pause()
    await draw(Buffer.from(output, isUnix ? 'latin1' : 'utf8'))
    backlog -= output.length
    if (backlog <= BACKLOG_LIMIT) pty.resume()
  })
  if (isUnix) drainBeforeClose(pty, draw)
}

// node-pty closes 200 ms after the exit whatever is unread, which on a busy machine loses a program's last words. It has
// no public way to step in.
function drainBeforeClose(pty: IPty, draw: (output: Uint8Array) => unknown): void {
  const { _socket: socket, fd } = pty as unknown as { _socket: Socket; fd: number }
  // As bytes, so that a character which is split between the two ways of reading stays whole.
  socket.setEncoding('latin1')
  const destroy = socket.destroy.bind(socket)
  socket.destroy = (error) => {
    if (socket.destroyed) return socket
    // What a paused stream holds goes to its listeners.
    while (socket.read() !== null);
    for (let reads = 0; reads < MAX_LAST_READS; reads++) {
      const output = readWaiting(fd)
      if (output.length === 0) break
      draw(output)
    }
    return destroy(error)
  }
}

function readWaiting(fd: number): Uint8Array {
  const buffer = Buffer.alloc(4096)
  try {
    return buffer.subarray(0, readSync(fd, buffer))
  } catch {
    // EIO or EAGAIN: there is no more.
    return new Uint8Array()
  }
}
