import { closeSync } from 'node:fs'
import type { HeldCall } from './held-call.ts'
import { O_CLOEXEC, syscall, trySyscall, whenReadable } from './syscall.ts'

const [AF_UNIX, AF_INET, AF_INET6] = [1, 2, 10]
const [SOCK_STREAM, SOCK_DGRAM, SOCK_NONBLOCK] = [1, 2, 0x800]
const MAX_ADDRESS = 128
const MAX_MESSAGES = 1024
const MESSAGE_BYTES = 64
/** Enough for the question of a DNS query. */
const DATAGRAM_START = 512

/** An IPv6 `host` has brackets, as in a URL. */
export type Destination = { host: string; port: number; data(): Buffer } | { path: string }

/** Where a `connect`, `sendto`, `sendmsg` or `sendmmsg` is aimed. Addresses of other families are left out. */
export function destinationsOf(call: HeldCall): Destination[] {
  const at = (address: bigint, length: number, data: () => Buffer): Destination[] =>
    address === 0n ? [] : parseAddress(call.read(address, Math.max(0, Math.min(length, MAX_ADDRESS))), data)
  const read = (address: bigint, length: bigint): Buffer => call.read(address, Math.min(Number(length), DATAGRAM_START))
  if (call.name === 'connect') return at(call.pointer(1), call.integer(2), () => Buffer.alloc(0))
  if (call.name === 'sendto') return at(call.pointer(4), call.integer(5), () => read(call.pointer(1), call.pointer(2)))
  const length = call.name === 'sendmsg' ? 1 : Math.min(call.integer(2), MAX_MESSAGES)
  return Array.from({ length }, (_, index) => call.read(call.pointer(1) + BigInt(index * MESSAGE_BYTES), 24))
    .filter((header) => header.length === 24)
    .flatMap((header) =>
      at(header.readBigUInt64LE(0), header.readInt32LE(8), () => {
        const part = call.read(header.readBigUInt64LE(16), 16)
        return part.length === 16 ? read(part.readBigUInt64LE(0), part.readBigUInt64LE(8)) : part
      }),
    )
}

function parseAddress(address: Buffer, data: () => Buffer): Destination[] {
  const family = address.length >= 4 ? address.readUInt16LE() : 0
  if (family === AF_UNIX) return [{ path: address.toString('utf8', 2).replace(/\0.*/s, '') }]
  if (family === AF_INET && address.length >= 8)
    return [{ host: address.subarray(4, 8).join('.'), port: address.readUInt16BE(2), data }]
  if (family !== AF_INET6 || address.length < 24) return []
  const { hostname } = new URL(`http://[${address.toString('hex', 8, 24).replace(/.{4}(?!$)/g, '$&:')}]`)
  const host = /^\[::ffff:\w+:\w+]$/.test(hostname) ? address.subarray(20, 24).join('.') : hostname
  return [{ host, port: address.readUInt16BE(2), data }]
}

/** Such as `TCP` or `UDPv6`, for the socket that the call is made on. */
export function protocolOf(call: HeldCall): string {
  const name = Buffer.alloc(32)
  trySyscall('getxattr', `/proc/${call.thread}/fd/${call.integer(0)}`, 'system.sockprotoname', name, name.length)
  return name.toString().replace(/\0.*/s, '')
}

export function socketPair(): [number, number] {
  const ends = Buffer.alloc(8)
  syscall('socketpair', AF_UNIX, SOCK_STREAM | O_CLOEXEC, 0, ends)
  return [ends.readInt32LE(0), ends.readInt32LE(4)]
}

/**
 * Answers a UDP `connect` with a socket that leads to us. Its first datagram goes to `onDatagram`, and after that the
 * caller finds that nothing listens. Returns the function that closes the trap early.
 */
export function trapDatagram(call: HeldCall, isIpv6: boolean, onDatagram: (data: Buffer) => void): () => void {
  const family = isIpv6 ? AF_INET6 : AF_INET
  const address = Buffer.alloc(isIpv6 ? 28 : 16)
  address.writeUInt16LE(family)
  address.set(isIpv6 ? [1] : [127, 0, 0, 1], isIpv6 ? 23 : 4)
  const open = (): number => trySyscall('socket', family, SOCK_DGRAM | SOCK_NONBLOCK | O_CLOEXEC, 0)
  const [server, client] = [open(), open()]
  const isReady =
    trySyscall('bind', server, address, address.length) === 0 &&
    trySyscall('getsockname', server, address, Buffer.from([address.length, 0, 0, 0])) === 0 &&
    trySyscall('connect', client, address, address.length) === 0
  if (!isReady) {
    for (const fd of [server, client]) if (fd >= 0) closeSync(fd)
    call.answer('ENETUNREACH')
    return () => {}
  }
  const close = (): void => {
    closeServer()
    // Sending to the closed port leaves ECONNREFUSED on the socket, so a caller that waits for an answer stops at once.
    trySyscall('sendto', client, '', 1, 0, 0, 0)
    closeSync(client)
  }
  const closeServer = whenReadable(server, () => {
    const data = Buffer.alloc(DATAGRAM_START)
    onDatagram(data.subarray(0, Math.max(0, trySyscall('recvfrom', server, data, data.length, 0, 0, 0))))
    close()
  })
  call.replaceDescriptor(call.integer(0), client)
  return close
}
