import { closeSync, openSync, statSync } from 'node:fs'
import { readBytes } from '../../base/json-lines.ts'
import type { HelperProcess } from './crash.ts'

const READ_LIMIT = 1024 * 1024
const LINE_LIMIT = 16 * 1024

interface Log {
  /** The latest process to have it open. */
  writer: HelperProcess
  stream: 'stdout' | 'stderr'
  offset: number
}

/** The files to which helpers' output goes. One can outlive its helper, and serve the next. */
export class LogFiles {
  readonly #logs = new Map<string, Log>()

  follow(path: string, writer: HelperProcess, stream: Log['stream']): void {
    const log = this.#logs.get(path)
    if (log) log.writer = writer
    else this.#logs.set(path, { writer, stream, offset: 0 })
  }

  *newLines(): Iterable<Omit<Log, 'offset'> & { text: string }> {
    for (const [path, log] of this.#logs) {
      const stats = statSync(path, { throwIfNoEntry: false })
      if (!stats?.isFile() || stats.size === log.offset) continue
      // The next helper has emptied the file.
      if (stats.size < log.offset) log.offset = 0
      const fd = openSync(path, 'r')
      const bytes = readBytes(fd, log.offset, Math.min(stats.size - log.offset, READ_LIMIT))
      closeSync(fd)
      const length = bytes.lastIndexOf('\n') + 1 || (bytes.length === READ_LIMIT ? READ_LIMIT : 0)
      log.offset += length
      for (const line of bytes.toString('utf8', 0, length).split(/\r?\n/))
        if (line !== '') yield { writer: log.writer, stream: log.stream, text: line.slice(0, LINE_LIMIT) }
    }
  }
}
