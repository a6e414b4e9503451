import { createReadStream } from 'node:fs'
import { finished } from 'node:stream/promises'
import { readLines } from '../process/lines.ts'

const LINE_LIMIT = 64 * 1024 * 1024

/**
 * Hands over each record of a JSON-lines log. A line that holds none is passed over: a killed host leaves a torn one,
 * and a live one may be in the middle of a write.
 */
export async function readJsonLines<T>(file: string, onRecord: (record: T) => void): Promise<void> {
  const stream = createReadStream(file)
  readLines(stream, LINE_LIMIT, (line) => {
    const record = parseRecord<T>(line)
    try {
      if (record) onRecord(record)
    } catch (error) {
      stream.destroy(new Error(`${file} holds a record of an unknown shape: ${line.slice(0, 200)}`, { cause: error }))
    }
  })
  await finished(stream)
}

/** The object on a line, if there is one. */
export function parseRecord<T>(line: string): T | undefined {
  try {
    // trim() also drops a byte order mark.
    const value = JSON.parse(line.trim())
    return typeof value === 'object' && value !== null ? value : undefined
  } catch {
    return undefined
  }
}
