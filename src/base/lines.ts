import type { Readable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'

export const MIB = 1024 * 1024
/** The longest message that we read from a host, an agent or an MCP server. */
export const PROTOCOL_LINE_LIMIT = 64 * MIB

const NEWLINE = 0x0a
const LINES_PER_TURN = 16_384

/**
 * Calls `onLine` for each line of a byte stream, split on LF alone. A line longer than `limit` bytes is cut there, and
 * its rest is dropped as it arrives. Returns a function that passes an unfinished last line to `onLine`.
 */
export function readLines(stream: Readable, limit: number, onLine: (line: string, cut: boolean) => void): () => void {
  let parts: Buffer[] = []
  let length = 0
  let lines = 0

  const append = (bytes: Buffer): void => {
    if (length < limit && bytes.length > 0) parts.push(bytes.subarray(0, limit - length))
    length += bytes.length
  }
  const endLine = (): void => {
    const line = (parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts)).toString('utf8')
    const cut = length > limit
    parts = []
    length = 0
    onLine(line.endsWith('\r') ? line.slice(0, -1) : line, cut)
  }
  const flush = (): void => {
    if (length > 0) endLine()
  }

  stream.on('data', (chunk: Buffer) => {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      append(chunk.subarray(start, end))
      endLine()
      lines++
      start = end + 1
    }
    append(chunk.subarray(start))
    if (lines < LINES_PER_TURN) return
    // Pause, so that timers and other sockets get to run. Node would read a busy pipe up to 32 times in a row.
    lines = 0
    stream.pause()
    void setImmediate().then(() => stream.resume())
  })
  stream.on('end', flush)
  return flush
}
