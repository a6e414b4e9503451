import { closeSync, fstatSync, openSync, readSync } from 'node:fs'

/** The object on a line, if there is one. */
export function parseJsonLine<T>(line: string): T | undefined {
  // trim() also drops a byte order mark.
  const json = line.trim()
  if (!json.startsWith('{')) return undefined
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** The whole lines of a growing file from the byte `offset` on. A line that is still being written starts at `next`. */
export function readNewLines(fd: number, offset: number): { lines: string[]; next: number } {
  const bytes = readBytes(fd, offset, fstatSync(fd).size - offset)
  const length = bytes.lastIndexOf('\n') + 1
  return { lines: bytes.toString('utf8', 0, length).split('\n').slice(0, -1), next: offset + length }
}

/** Enough of a file's first line to tell what wrote it. */
export function readStart(file: string): string {
  const fd = openSync(file, 'r')
  const start = readBytes(fd, 0, 128)
  closeSync(fd)
  return start.toString()
}

/** Returns fewer than `length` bytes if the file ends first. */
export function readBytes(fd: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(length, 0))
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, offset))
}
