// seccomp cannot change the arguments of a call that it holds. A debugger can, so this attaches with ptrace for a moment.
import { constants } from 'node:os'
import type { HeldCall } from './held-call.ts'
import { addressOf, trySyscall, words } from './syscall.ts'

const [DETACH, GET_REGISTERS, SET_REGISTERS, SEIZE, INTERRUPT] = [17, 0x4204, 0x4205, 0x4206, 0x4207]
const GENERAL_REGISTERS = 1
const [P_PID, WSTOPPED, WEXITED, WNOWAIT] = [1, 2, 4, 0x1000000]
/** The places of the first two arguments and of the stack pointer among the registers, in bytes. */
const [FILE, ARGV, STACK] = process.arch === 'x64' ? [112, 104, 152] : [0, 8, 248]
/** A function may keep data this far below its stack pointer. */
const RED_ZONE = 128

/**
 * Answers an `execve` by having the caller make it again for another file, with `argv` from the index `from` on. Returns
 * false, with the call unanswered, if the caller cannot be traced, as when it is under a debugger already.
 */
export function redirectExec(call: HeldCall, file: string, from: number): boolean {
  const ptrace = (request: number, ...args: (number | Buffer)[]): boolean =>
    trySyscall('ptrace', request, call.thread, ...args) === 0
  if (!ptrace(SEIZE)) return false
  // It stops on its way out of the call, before it can make that again.
  ptrace(INTERRUPT)
  call.answer('repeat')
  const wait = (): number => trySyscall('waitid', P_PID, call.thread, Buffer.alloc(128), WSTOPPED | WEXITED | WNOWAIT)
  while (wait() === -constants.errno.EINTR);
  const registers = Buffer.alloc(272)
  const vector = words(addressOf(registers), registers.length)
  const path = Buffer.from(`${file}\0`)
  if (ptrace(GET_REGISTERS, GENERAL_REGISTERS, vector)) {
    const unused = registers.readBigUInt64LE(STACK) - BigInt(RED_ZONE + path.length)
    const [ours, theirs] = [words(addressOf(path), path.length), words(unused, path.length)]
    // If it cannot be written, a null pointer makes the call fail, and the first file still does not run.
    const isWritten = trySyscall('process_vm_writev', call.thread, ours, 1, theirs, 1, 0) === path.length
    registers.writeBigUInt64LE(isWritten ? unused : 0n, FILE)
    registers.writeBigUInt64LE(call.pointer(1) + BigInt(8 * from), ARGV)
    ptrace(SET_REGISTERS, GENERAL_REGISTERS, vector)
  }
  ptrace(DETACH)
  return true
}
