// Passes a descriptor to another process, as a datagram to a socket that has a name and no file.
import { closeSync } from 'node:fs'
import { UNWATCHED } from './filter.ts'
import { addressOf, O_CLOEXEC, syscall, trySyscall, whenReadable, words } from './syscall.ts'

const [AF_UNIX, SOCK_DGRAM, SOL_SOCKET, SCM_RIGHTS] = [1, 2, 1n, 1n]
const MSG_CMSG_CLOEXEC = 0x40000000
/** The header of the control message, and one descriptor. */
const [HEADER_BYTES, CONTROL_BYTES] = [16, 20]

export function sendDescriptor(name: string, fd: number): void {
  const [socket, address] = [openSocket(), addressFor(name)]
  const control = words(CONTROL_BYTES, SOL_SOCKET | (SCM_RIGHTS << 32n), fd)
  const message = words(addressOf(address), address.length, 0, 0, addressOf(control), control.length, 0)
  syscall('sendmsg', socket, message, 0, UNWATCHED)
  closeSync(socket)
}

/** Waits for one descriptor. Returns the function that gives up on it. */
export function receiveDescriptor(name: string, onDescriptor: (fd: number) => void): () => void {
  const [socket, address] = [openSocket(), addressFor(name)]
  syscall('bind', socket, address, address.length)
  const close = whenReadable(socket, () => {
    const control = words(0, 0, 0)
    trySyscall('recvmsg', socket, words(0, 0, 0, 0, addressOf(control), control.length, 0), MSG_CMSG_CLOEXEC)
    if (control.readUInt32LE() !== CONTROL_BYTES) return
    close()
    onDescriptor(control.readInt32LE(HEADER_BYTES))
  })
  return close
}

function openSocket(): number {
  return syscall('socket', AF_UNIX, SOCK_DGRAM | O_CLOEXEC, 0)
}

function addressFor(name: string): Buffer {
  return Buffer.concat([Buffer.of(AF_UNIX, 0, 0), Buffer.from(name)])
}
