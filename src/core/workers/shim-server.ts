import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'
import type { Env } from '../../sandbox/env.ts'
import { shimEnv } from './shims.ts'

/** What a shim says of the launch that it stands in for. */
export interface ShimRequest {
  /** The agent whose set of shims it is in. */
  owner: string
  command: string
  pid: number
  args: string[]
  cwd: string
  env: Env
}

export interface ShimServer {
  /** Whether a shim is waiting for its answer. */
  isAsked(): boolean
  close(): Promise<void>
}

/** Answers each shim with a shell script. */
export async function serveShims(path: string, answer: (request: ShimRequest) => Promise<string>): Promise<ShimServer> {
  const sockets = new Set<Socket>()
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let text = ''
    const respond = async (): Promise<void> => {
      const request: ShimRequest = JSON.parse(text)
      socket.end(await answer({ ...request, env: shimEnv(request.env) }))
    }
    sockets.add(socket)
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
    socket.setEncoding('utf8').on('data', (chunk) => {
      text += chunk
    })
    // A shim that is killed as it asks leaves half a request.
    socket.on('end', () => respond().catch(() => socket.destroy()))
  })
  await once(server.listen(path), 'listening')
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve())
      for (const socket of sockets) socket.destroy()
    })
  return { isAsked: () => sockets.size > 0, close }
}
