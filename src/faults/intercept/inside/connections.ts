// The faults of a connection happen at the end that connects. So the connection and its errors are the real ones, and
// the helper's server is left as it is.
import { Server, Socket } from 'node:net'
import { clearInterval, setImmediate, setInterval } from 'node:timers'
import { threadId } from 'node:worker_threads'
import { keyOfTarget, listenerAt, publishAddress } from './addresses.ts'
import { type Conditions, Pipe } from './pipe.ts'
import { helperOf, type Identity } from './protocol.ts'
import type { Self } from './self.ts'
import { beforeCall, type Loose, wrap } from './wrap.ts'

const REPORTED_BYTES = 2048
const CUT_POLL_MS = 10

let connections = 0

export function interceptConnections(self: Self): void {
  beforeCall(Server.prototype, 'listen', (_args, server: Server) => {
    server.prependOnceListener('listening', () => publishAddress(self, server.address()))
  })
  beforeCall(Socket.prototype, 'connect', (args, socket: Socket) => {
    const key = keyOfTarget(args)
    const listener = key && !('encrypted' in socket) ? listenerAt(self, key) : undefined
    if (!listener || listener.pid === process.pid) return
    // A new broker may dial the old one to see if it lives. That is no connection of an agent.
    if (!self.helper || self.helper !== helperOf(self.instructions, listener)) interceptSocket(self, socket, listener)
  })
}

function interceptSocket(self: Self, socket: Socket, listener: Identity): void {
  const connection = `${process.pid}.${threadId}.${++connections}`
  const before = { push: socket.push, _write: socket._write, _writev: socket._writev }
  let isCut = false
  let poll: NodeJS.Timeout | undefined
  const conditions = (): Conditions => conditionsOf(self, listener)
  const report = (direction: 'in' | 'out', data: Buffer | null | undefined): void => {
    if (!data?.length || !helperOf(self.instructions, listener)) return
    self.report({
      type: 'data',
      connection,
      direction,
      bytes: data.length,
      text: data.toString('utf8', 0, REPORTED_BYTES),
    })
  }
  const fromHelper = new Pipe(conditions, 0, (piece) => void before.push.call(socket, piece))
  const toHelper = new Pipe(conditions, 1, (piece, whole) => {
    report('in', whole)
    return new Promise((resolve) => before._write.call(socket, piece, 'buffer' as BufferEncoding, resolve))
  })

  wrap(socket, 'push', (push, args) => {
    const [data] = args
    if (isCut) return true
    report('out', data)
    if (fromHelper.isClear) return push(args)
    fromHelper.add(data && Buffer.from(data))
    return true
  })
  const write = (call: () => void, chunks: Loose[], done: (error?: Error | null) => void): void => {
    const data = Buffer.concat(chunks.map(({ chunk, encoding }) => Buffer.from(chunk, encoding)))
    if (socket.connecting) socket.once('connect', () => write(call, chunks, done))
    else if (isCut) done()
    else if (!toHelper.isClear) toHelper.add(data, done)
    else {
      report('in', data)
      call()
    }
  }
  wrap(socket, '_write', (call, args) => write(() => call(args), [{ chunk: args[0], encoding: args[1] }], args[2]))
  // Bun's `_writev` goes through `_write`.
  if (!process.versions.bun) wrap(socket, '_writev', (call, args) => write(() => call(args), args[0], args[1]))

  let lost = 0
  const cut = (): void => {
    isCut = true
    clearInterval(poll)
    lost = fromHelper.drop() + toHelper.drop()
    // To the plugin, it is as if the helper had closed the connection.
    before.push.call(socket, null)
    setImmediate(() => socket.destroy())
  }
  socket.prependOnceListener('connect', () => {
    self.report({ type: 'open', connection, pid: process.pid, agent: self.agent, listener })
    poll = setInterval(() => self.instructions.cuts.includes(connection) && cut(), CUT_POLL_MS).unref()
  })
  socket.prependOnceListener('close', () => {
    clearInterval(poll)
    lost += fromHelper.drop() + toHelper.drop()
    // A socket can connect again, perhaps to another address.
    Object.assign(socket, before)
    if (poll) self.report({ type: 'close', connection, lost })
  })
}

function conditionsOf({ instructions, agent }: Self, listener: Identity): Conditions {
  const helper = helperOf(instructions, listener)
  const links = instructions.links.filter((link) => link.helper === helper && (link.agent ?? agent) === agent)
  return {
    delay: links.findLast((link) => link.delay !== undefined)?.delay ?? 0,
    split: links.findLast((link) => link.split !== undefined)?.split ?? false,
  }
}
