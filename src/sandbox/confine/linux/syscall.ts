// Makes system calls through koffi. Structures are Buffers, which have the same layout on x64 and arm64.
import { closeSync } from 'node:fs'
import { createRequire } from 'node:module'
import { constants } from 'node:os'
import { getSystemErrorName } from 'node:util'
import { type CallName, NUMBERS } from './numbers.ts'

/** A string or a Buffer is passed by its address. */
export type Argument = number | bigint | string | Buffer

interface Koffi {
  load(path: null): { func(name: string, result: string, parameters: string[]): (...args: unknown[]) => number }
  address(buffer: Buffer): bigint
  errno(): number
  node: { poll(fd: number, events: { readable: true }, callback: () => void): { close(): void } }
}

// This is koffi's prebuilt addon. The package `koffi` only wraps it, and has an install script, at which pnpm stops.
const koffi: Koffi = createRequire(import.meta.url)(`@koromix/koffi-linux-${process.arch}`)
const libc = koffi.load(null)
const rawSyscall = declare('syscall', 'long', 7)

export const AT_FDCWD = -100
export const O_CLOEXEC = 0x80000
export const O_PATH = 0x200000

/** Returns the call's result, or throws an error whose `code` is a name such as `EPERM`. */
export function syscall(name: CallName, ...args: Argument[]): number {
  const result = trySyscall(name, ...args)
  if (result < 0) throw systemError(name, -result)
  return result
}

/** Returns the call's result, or its error number as a negative one. */
export function trySyscall(name: CallName, ...args: Argument[]): number {
  const result = rawSyscall(NUMBERS.get(name) as number, ...args)
  return result === -1 ? -koffi.errno() : result
}

/** A function of the C library whose parameters are integers and pointers. Those that a caller leaves out are 0. */
export function declare(name: string, result: 'int' | 'long', count: number): (...args: Argument[]) => number {
  const call = libc.func(name, result, Array(count).fill('long'))
  return (...args) => {
    const values = Array<number | bigint>(count).fill(0)
    for (let index = 0; index < args.length; index++) {
      // The Buffer stays in `args`, so that the garbage collector does not free it during the call.
      if (typeof args[index] === 'string') args[index] = Buffer.from(`${args[index]}\0`)
      const arg = args[index] as number | bigint | Buffer
      values[index] = typeof arg === 'object' ? addressOf(arg) : arg
    }
    return Number(call(...values))
  }
}

/** A structure that is used for one call after another, with its address looked up once. */
export function reusable(bytes: number): { bytes: Buffer; address: bigint } {
  const buffer = Buffer.alloc(bytes)
  return { bytes: buffer, address: addressOf(buffer) }
}

const resolvePath = declare('realpath', 'long', 2)
const resolved = reusable(4096)

/** The path without symbolic links, if it exists. Node's own throws if not, which takes much longer. */
export function tryRealPath(path: string): string | undefined {
  if (resolvePath(path, resolved.address) === 0) return undefined
  return resolved.bytes.toString('utf8', 0, resolved.bytes.indexOf(0))
}

const RESOLVE_NO_SYMLINKS = 4
const withoutLinks = reusable(24)
withoutLinks.bytes.set(words(O_PATH | O_CLOEXEC, 0, RESOLVE_NO_SYMLINKS))

/** Whether the path, as far as it exists, is sure to have no symbolic link. It takes one call, and `realpath` one a folder. */
export function hasNoLink(path: string): boolean {
  const fd = trySyscall('openat2', AT_FDCWD, path, withoutLinks.address, withoutLinks.bytes.length)
  if (fd >= 0) closeSync(fd)
  return fd >= 0 || fd === -constants.errno.ENOENT
}

export function systemError(what: string, errno: number): NodeJS.ErrnoException {
  const code = getSystemErrorName(-errno)
  return Object.assign(new Error(`${what} ${code}`), { code })
}

export function addressOf(buffer: Buffer): bigint {
  return koffi.address(buffer)
}

/** A structure whose fields all have 64 bits. */
export function words(...fields: (number | bigint)[]): Buffer {
  return Buffer.from(BigInt64Array.from(fields, BigInt).buffer)
}

/** Calls back from the event loop for as long as the descriptor can be read. Returns the function that closes it. */
export function whenReadable(fd: number, callback: () => void): () => void {
  const poll = koffi.node.poll(fd, { readable: true }, callback)
  let isOpen = true
  return () => {
    if (!isOpen) return
    isOpen = false
    poll.close()
    closeSync(fd)
  }
}
