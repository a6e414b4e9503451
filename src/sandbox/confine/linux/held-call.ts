// The warden's end of the seccomp filter.
import { constants } from 'node:os'
import { type CallName, NUMBERS } from './numbers.ts'
import { O_CLOEXEC, reusable, trySyscall, whenReadable, words } from './syscall.ts'

const [RECEIVE, SEND, ADD_FD, SET_FLAGS] = [0xc0502100, 0xc0182101, 0x40182103, 0x40082104]
const SYNC_WAKE_UP = 1
const CONTINUE = 1n << 32n
const ERESTARTNOINTR = 513
const POLLHUP = 0x10
const ADD_FD_AT_NUMBER = 1n
const PAGE = 4096n
const MAX_STRING = 128 * 1024
// A host makes hundreds of these calls as it boots, so answering one allocates as little as it can.
const [memory, vectors, response] = [reusable(Number(PAGE)), reusable(32), reusable(24)]
const NAMES = new Map([...NUMBERS].map(([name, number]) => [number, name]))

/** The call runs, returns 0 without running, is made again, or fails with this error. */
export type Answer = 'allow' | 'pretend' | 'repeat' | keyof typeof constants.errno | 'answered elsewhere'

/**
 * Answers each call that the filter holds. Returns the function that ends that. `endsWithCallers` is for a filter whose
 * processes can all end before then.
 */
export function receiveCalls(
  listener: number,
  decide: (call: HeldCall) => Answer,
  { endsWithCallers = false } = {},
): () => void {
  // Since Linux 6.6, the caller can hand its core straight to the warden.
  trySyscall('ioctl', listener, SET_FLAGS, SYNC_WAKE_UP)
  const close = whenReadable(listener, () => {
    // Without a process, older kernels would wait forever for a call.
    if (endsWithCallers && hasHungUp(listener)) return close()
    const notice = Buffer.allocUnsafe(80).fill(0)
    // It fails if the caller has been killed or interrupted in the meantime.
    if (trySyscall('ioctl', listener, RECEIVE, notice) < 0) return
    const call = new HeldCall(listener, notice)
    call.answer(decide(call))
  })
  return close
}

function hasHungUp(fd: number): boolean {
  const request = words(fd)
  trySyscall('ppoll', request, 1, words(0, 0))
  return (request.readUInt16LE(6) & POLLHUP) !== 0
}

/** A system call of a confined process, which waits for its answer. */
export class HeldCall {
  readonly name: CallName
  /** The id of the calling thread. It works as a pid in /proc. */
  readonly thread: number
  /** The system has refused a read of the caller's memory. */
  isUnreadable = false
  readonly #listener: number
  readonly #notice: Buffer

  constructor(listener: number, notice: Buffer) {
    this.#listener = listener
    this.#notice = notice
    this.thread = notice.readUInt32LE(8)
    this.name = NAMES.get(notice.readInt32LE(16)) as CallName
  }

  integer(index: number): number {
    return this.#notice.readInt32LE(32 + 8 * index)
  }

  pointer(index: number): bigint {
    return this.#notice.readBigUInt64LE(32 + 8 * index)
  }

  /** Up to a page of the caller's memory. It is shorter than asked if it cannot all be read. */
  read(address: bigint, length: number): Buffer {
    return Buffer.from(memory.bytes.subarray(0, this.#fetch(address, length)))
  }

  readString(address: bigint): string {
    const parts: Buffer[] = []
    // A page at a time, because the next one may not exist.
    for (let at = address; at !== 0n && at - address < MAX_STRING; at += PAGE - (at % PAGE)) {
      const length = this.#fetch(at, Number(PAGE - (at % PAGE)))
      const end = memory.bytes.indexOf(0)
      const isLast = length === 0 || (end !== -1 && end < length)
      if (isLast && parts.length === 0) return memory.bytes.toString('utf8', 0, length && end)
      parts.push(Buffer.from(memory.bytes.subarray(0, isLast ? length && end : length)))
      if (isLast) break
    }
    return Buffer.concat(parts).toString()
  }

  /** A list such as `argv`, up to `limit` entries. */
  readStrings(address: bigint, limit: number): string[] {
    const strings: string[] = []
    const list = this.read(address, 8 * limit)
    for (let at = 0; at + 8 <= list.length && list.readBigUInt64LE(at) !== 0n; at += 8)
      strings.push(this.readString(list.readBigUInt64LE(at)))
    return strings
  }

  answer(answer: Answer): void {
    const fail = (errno: number): void => this.#respond(BigInt.asUintN(32, BigInt(-errno)))
    if (answer === 'allow') this.#respond(CONTINUE)
    else if (answer === 'pretend') this.#respond(0n)
    else if (answer === 'repeat') fail(ERESTARTNOINTR)
    else if (answer !== 'answered elsewhere') fail(constants.errno[answer])
  }

  /** Puts our descriptor in the place of one of the caller's, and lets the call return 0 without running it. */
  replaceDescriptor(theirs: number, ours: number): void {
    const request = words(
      this.#id,
      ADD_FD_AT_NUMBER | (BigInt(ours) << 32n),
      BigInt(theirs) | (BigInt(O_CLOEXEC) << 32n),
    )
    this.answer(trySyscall('ioctl', this.#listener, ADD_FD, request) < 0 ? 'ENETUNREACH' : 'pretend')
  }

  get #id(): bigint {
    return this.#notice.readBigInt64LE(0)
  }

  /** Copies into `memory`, and returns how many bytes that were. */
  #fetch(address: bigint, length: number): number {
    vectors.bytes.writeBigUInt64LE(memory.address, 0)
    vectors.bytes.writeBigUInt64LE(address, 16)
    for (const offset of [8, 24]) vectors.bytes.writeUInt32LE(Math.min(length, memory.bytes.length), offset)
    const fetched = trySyscall('process_vm_readv', this.thread, vectors.address, 1, vectors.address + 16n, 1, 0)
    this.isUnreadable ||= fetched === -constants.errno.EPERM
    return Math.max(0, fetched)
  }

  // The kernel ignores a second answer, and one to a caller that has been killed.
  #respond(errorAndFlags: bigint): void {
    this.#notice.copy(response.bytes, 0, 0, 8)
    response.bytes.writeBigUInt64LE(errorAndFlags, 16)
    trySyscall('ioctl', this.#listener, SEND, response.address)
  }
}
