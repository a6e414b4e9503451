import { closeSync, existsSync, mkdirSync, openSync, statSync, watch } from 'node:fs'
import { dirname } from 'node:path'
import { parseJsonLine, readNewLines } from './json-lines.ts'

interface Context {
  /** Runs when the process has ended. */
  defer(cleanup: () => void): void
}

/** `tailLines` for a log of JSON lines. */
export function tailJsonLines<T>(
  context: Context,
  file: string,
  onRecord: (record: T) => void,
  options?: { fromStart?: boolean },
): () => void {
  const onLine = (line: string): void => {
    const record = parseJsonLine<T>(line)
    try {
      if (record) onRecord(record)
    } catch (error) {
      process.emitWarning(`Left out a record of ${file} (${error}): ${line.slice(0, 200)}`, 'TroupeWarning')
    }
  }
  return tailLines(context, file, onLine, options)
}

/**
 * Hands over each line that is added to a log from now until the process has ended. The file need not exist yet. With
 * `fromStart`, the lines that it has already come first. The function that it returns reads at once what is there.
 */
export function tailLines(
  { defer }: Context,
  file: string,
  onLine: (line: string) => void,
  { fromStart = false } = {},
): () => void {
  let offset = !fromStart && existsSync(file) ? statSync(file).size : 0
  const catchUp = (): void => {
    if (!existsSync(file)) return
    const fd = openSync(file, 'r')
    const { lines, next } = readNewLines(fd, offset)
    closeSync(fd)
    offset = next
    for (const line of lines) onLine(line)
  }
  mkdirSync(dirname(file), { recursive: true })
  // The file's own watcher would have to wait for the file. The folder's also reports each write, except on macOS,
  // where it may hold them back while the file is open.
  const watchers = [watch(dirname(file), onChange)]
  function onChange(): void {
    if (watchers.length === 1 && existsSync(file)) watchers.push(watch(file, catchUp))
    catchUp()
  }
  onChange()
  defer(() => {
    for (const watcher of watchers) watcher.close()
    catchUp()
  })
  return catchUp
}
