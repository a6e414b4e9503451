import { formatValue } from '../../base/format.ts'
import type { Connection } from '../host.ts'

export function writeLine(connection: Connection, line: string): void {
  if (!connection.write)
    throw new Error('This host takes no lines on stdin, as a command() program does. Use prompt().')
  if (typeof line !== 'string' || /[\r\n]/.test(line))
    throw new TypeError(`write() takes one line of text, with no line break, got ${formatValue(line)}.`)
  connection.write(line)
}
