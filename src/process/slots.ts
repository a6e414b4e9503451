import { createHash } from 'node:crypto'
import { rmSync } from 'node:fs'
import { connect, createServer, type Socket } from 'node:net'
import { abortable, settlesWithin } from '../base/deadline.ts'

export type Release = () => void

/**
 * Takes one of `count` slots that this user's processes share under a name. A slot is a listening socket, so the
 * system frees it when its holder dies. A waiting process connects to each holder, and tries again when a connection
 * closes. If no slot is released for `maxWait` milliseconds, it goes on without one.
 */
export async function takeSlot(
  name: string,
  count: number,
  {
    signal,
    onWait,
    maxWait = Number.POSITIVE_INFINITY,
  }: { signal?: AbortSignal; onWait?(): void; maxWait?: number } = {},
): Promise<Release> {
  const addresses = Array.from({ length: count }, (_, index) => addressOf(`${name}/${index}`))
  for (let round = 0; ; round++) {
    signal?.throwIfAborted()
    for (const address of addresses) {
      const release = await hold(address)
      if (release) return release
    }
    if (round === 0) onWait?.()
    if (!(await anyReleased(addresses, maxWait, signal))) return () => {}
  }
}

function addressOf(name: string): string {
  const id = `troupe-slot-${createHash('sha256').update(`${process.getuid?.()}/${name}`).digest('hex').slice(0, 24)}`
  if (process.platform === 'linux') return `\0${id}`
  return process.platform === 'win32' ? `\\\\.\\pipe\\${id}` : `/tmp/${id}.sock`
}

function hold(address: string): Promise<Release | undefined> {
  const waiters = new Set<Socket>()
  const server = createServer((socket) =>
    waiters.add(socket.on('error', () => {}).on('close', () => waiters.delete(socket))),
  )
  return new Promise((resolve, reject) => {
    server.on('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(undefined) : reject(error),
    )
    server.listen({ path: address, exclusive: true }, () =>
      resolve(() => {
        server.close()
        for (const socket of waiters) socket.destroy()
      }),
    )
  })
}

async function anyReleased(addresses: readonly string[], maxWait: number, signal?: AbortSignal): Promise<boolean> {
  const sockets = addresses.map((address) =>
    connect(address).on('error', (error: NodeJS.ErrnoException) => {
      // A socket file stays behind when its holder is killed. Abstract sockets and named pipes do not.
      if (error.code === 'ECONNREFUSED' && address.startsWith('/')) rmSync(address, { force: true })
    }),
  )
  const released = settlesWithin(
    maxWait,
    Promise.race(sockets.map((socket) => new Promise((resolve) => socket.on('close', resolve)))),
  )
  try {
    return await (signal ? abortable(released, signal) : released)
  } finally {
    for (const socket of sockets) socket.destroy()
  }
}
