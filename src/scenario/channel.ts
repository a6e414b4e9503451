import type { Socket } from 'node:net'
import { type BirpcReturn, createBirpc } from 'birpc'
import { readLines } from '../base/lines.ts'

const MESSAGE_LIMIT = 256 * 1024 * 1024
const ERROR_KEY = '$troupeError'

export type Channel<Remote extends object> = BirpcReturn<Remote>

/**
 * Calls in both directions, as JSON lines on a socket. A call to a peer that has gone stays pending: the core ends
 * it with the process's exit status, which says more than a closed socket does.
 */
export function openChannel<Remote extends object>(socket: Socket, methods: object): Channel<Remote> {
  socket.setNoDelay(true).on('error', () => {})
  return createBirpc<Remote, object>(methods, {
    timeout: -1,
    post: (line: string) => void socket.write(`${line}\n`),
    on: (receive) => void readLines(socket, MESSAGE_LIMIT, (line) => receive(line)),
    serialize: (message) => JSON.stringify(message, packError),
    deserialize: parse,
  }) as Channel<Remote>
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line, line.includes(ERROR_KEY) ? unpackError : undefined)
  } catch {
    // The last line of a killed peer may be torn.
    return {}
  }
}

function packError(_key: string, value: unknown): unknown {
  if (!(value instanceof Error)) return value
  const { name, message, stack, cause } = value
  return { [ERROR_KEY]: { name, message, stack, ...(cause instanceof Error && { cause }) } }
}

function unpackError(_key: string, value: unknown): unknown {
  const packed = typeof value === 'object' && value !== null && ERROR_KEY in value
  return packed ? Object.assign(new Error(), value[ERROR_KEY]) : value
}
