// Tells which process listens at a Unix socket or a local port, from a file that each listener leaves.
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { Identity } from './protocol.ts'
import { realFs, type Self } from './self.ts'
import type { Loose } from './wrap.ts'

const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0|::1?)$/

interface Listener extends Identity {
  pid: number
}

export function publishAddress(self: Self, address: string | AddressInfo | null): void {
  if (address === null) return
  const listener: Listener = { pid: process.pid, ...self.identity }
  const key = typeof address === 'string' ? socketKey(address) : `port-${address.port}`
  realFs.writeFileSync(join(self.dir, key), JSON.stringify(listener))
}

/** The key of the address that the arguments of `socket.connect()` name, unless it is on another machine. */
export function keyOfTarget(args: Loose[]): string | undefined {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args
  const isPath = typeof first === 'string' && Number.isNaN(Number(first))
  const { path, port, host } =
    typeof first === 'object' ? (first ?? {}) : { path: isPath && first, port: first, host: second }
  if (path) return socketKey(path)
  return typeof host !== 'string' || LOOPBACK.test(host) ? `port-${port}` : undefined
}

export function listenerAt(self: Self, key: string): Listener | undefined {
  try {
    const listener: Listener = JSON.parse(realFs.readFileSync(join(self.dir, key), 'utf8'))
    // This throws if the process has ended, and then the port may be another's.
    process.kill(listener.pid, 0)
    return listener
  } catch {
    return undefined
  }
}

// A socket can have several paths, through links or relative to a folder, but has one inode.
function socketKey(path: string): string {
  try {
    const { dev, ino } = realFs.statSync(process.platform === 'win32' ? '' : path)
    return `socket-${dev}-${ino}`
  } catch {
    // An abstract socket or a named pipe is no file.
    return `socket-${Buffer.from(path).toString('base64url').slice(-200)}`
  }
}
