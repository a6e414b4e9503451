import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, test } from 'vitest'

test.runIf(process.platform === 'linux')(
  'a connection whose address the system hides is refused, and reported',
  async () => {
    const { superviseNetwork } = await import('./network.ts')
    await using server = createServer()
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const reports = []
    const connect = (isUnreadable) =>
      superviseNetwork(
        {
          name: 'connect',
          thread: process.pid,
          isUnreadable,
          pointer: () => 1n,
          integer: () => server._handle.fd,
          read: () => Buffer.alloc(0),
        },
        { reporter: () => (method) => reports.push(method) },
      )

    expect([connect(false), connect(true), reports]).toEqual(['allow', 'ENETUNREACH', ['TCP']])
  },
)
