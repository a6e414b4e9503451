import { readSync } from 'node:fs'
import type { Socket } from 'node:net'
import type { RawPty } from './spawn-pty.ts'

const BACKLOG_LIMIT = 256 * 1024
// These reads take more than the kernel buffers. Any further output comes from a leftover child, which may never stop.
const MAX_LAST_READS = 256

/** Hands all of a program's output to `draw` before its exit is reported. Reading pauses while `draw` is behind. */
export function readPty(pty: RawPty, draw: (output: Uint8Array) => Promise<void>): void {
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

// node-pty closes 200 ms after the exit whatever is unread, which on a busy machine loses the last output. It has
// no hook for that moment, so this wraps its private socket.
function drainBeforeClose(pty: RawPty, draw: (output: Uint8Array) => unknown): void {
  const { _socket: socket, fd } = pty as unknown as { _socket: Socket; fd: number }
  // latin1 keeps the bytes as they are, so a character that is split between the stream and readSync stays whole.
  socket.setEncoding('latin1')
  const destroy = socket.destroy.bind(socket)
  socket.destroy = (error) => {
    if (socket.destroyed) return socket
    // Each read() passes what the paused stream has buffered to its 'data' listeners.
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
