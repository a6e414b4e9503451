import { createReadStream } from 'node:fs'
import { finished } from 'node:stream/promises'
import { parseJsonLine } from '../../base/json-lines.ts'
import { PROTOCOL_LINE_LIMIT, readLines } from '../../base/lines.ts'

/**
 * Hands over each record of a JSON-lines log. A line that holds none is passed over: a killed host leaves a torn one,
 * and a live one may be in the middle of a write. A record that is too long, or on which `onRecord` throws, is passed
 * over with a warning.
 */
export async function readJsonLines<T>(file: string, onRecord: (record: T) => void): Promise<void> {
  const stream = createReadStream(file)
  let number = 0
  let lost = 0
  let first: string | undefined
  const lose = (reason: string): void => {
    lost++
    first ??= `line ${number}, ${reason}`
  }
  readLines(stream, PROTOCOL_LINE_LIMIT, (line, cut) => {
    number++
    if (cut) return lose('is longer than 64 MiB')
    const record = parseJsonLine<T>(line)
    try {
      if (record) onRecord(record)
    } catch (error) {
      lose(`has an unknown shape (${error}): ${line.slice(0, 200)}`)
    }
  })
  await finished(stream)
  if (first) process.emitWarning(`Left out ${lost} of the records in ${file}. The first, ${first}`, 'TroupeWarning')
}
