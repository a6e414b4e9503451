// The seccomp filter. It makes a thread, and all that it starts, wait for the warden's answer at some system calls.
import { constants } from 'node:os'
import { FILE_CALLS } from './file-calls.ts'
import { AUDIT_ARCH, CALLS_OF_32_BITS, type CallName, NUMBERS } from './numbers.ts'
import { addressOf, syscall, trySyscall, words } from './syscall.ts'

/** An instruction of classic BPF. A jump says how many instructions to skip if its test holds, and if it does not. */
type Instruction = [code: number, operand: number, ifTrue?: number, ifFalse?: number]

const [LOAD, IF_EQUAL, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x45, 0x06]
const ALLOW: Instruction = [RETURN, 0x7fff0000]
const ASK: Instruction = [RETURN, 0x7fc00000]
const answer = (errno: number): Instruction => [RETURN, 0x50000 | errno]
const loadArgument = (index: number, half = 0): Instruction => [LOAD, 16 + 8 * index + 4 * half]

const WRITE_FLAGS = 0o1 | 0o2 | 0o100 | 0o1000
const PR_SET_DUMPABLE = 4
const PR_SET_NO_NEW_PRIVS = 38
const SET_MODE_FILTER = 1
// Without SPEC_ALLOW, older kernels slow a filtered process down to guard it against Spectre.
const [SPEC_ALLOW, NEW_LISTENER, WAIT_KILLABLE_RECV] = [4, 8, 32]

/** The calls that send a signal to the process or thread in their first argument, and the argument that has the signal. */
export const SIGNAL_CALLS: Partial<Record<CallName, number>> = {
  kill: 1,
  tkill: 1,
  tgkill: 2,
  rt_sigqueueinfo: 1,
  rt_tgsigqueueinfo: 2,
}
export const ENDING_SIGNALS: readonly number[] = (
  ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGKILL', 'SIGTERM', 'SIGSTOP'] as const
).map((name) => constants.signals[name])

/** `sendmsg` has three arguments. With this as a fourth it is not held, so that a process can hand its filter over. */
export const UNWATCHED = 0x7472_6f75

// Signal 0 only asks whether a process exists.
const askIfAnySignal = (index: number): Instruction[] => [loadArgument(index), [IF_EQUAL, 0, 1, 0], ASK, ALLOW]
// Go and Bun signal their own threads all the time, to schedule them and to collect garbage.
const askIfEndingSignal = (index: number): Instruction[] => [
  loadArgument(index),
  ...ENDING_SIGNALS.flatMap((signal): Instruction[] => [[IF_EQUAL, signal, 0, 1], ASK]),
  ALLOW,
]

// `exit_group` would tell exit codes, but is left alone: a signal can interrupt a call that waits, and `exit` then crashes.
const RULES: Partial<Record<CallName, Instruction[]>> = {
  connect: [ASK],
  // Only with an address, whose pointer is tested in two halves.
  sendto: [loadArgument(4), [IF_EQUAL, 0, 0, 2], loadArgument(4, 1), [IF_EQUAL, 0, 1, 0], ASK, ALLOW],
  sendmsg: [loadArgument(3), [IF_EQUAL, UNWATCHED, 1, 0], ASK, ALLOW],
  sendmmsg: [ASK],
  execve: [ASK],
  setsid: [ASK],
  kill: askIfAnySignal(1),
  rt_sigqueueinfo: askIfAnySignal(1),
  tkill: askIfEndingSignal(1),
  tgkill: askIfEndingSignal(2),
  rt_tgsigqueueinfo: askIfEndingSignal(2),
  // `killall` and Go signal through a descriptor, and use `kill` where that is missing.
  pidfd_send_signal: [answer(constants.errno.ENOSYS)],
  // io_uring connects without a system call. Programs do without it, as they have to in Docker.
  io_uring_setup: [answer(constants.errno.ENOSYS)],
  // The warden could not read the memory of a process that made itself undumpable, so this only pretends to.
  prctl: [loadArgument(0), [IF_EQUAL, PR_SET_DUMPABLE, 0, 3], loadArgument(1), [IF_EQUAL, 0, 0, 1], answer(0), ALLOW],
  ...Object.fromEntries(
    Object.entries(FILE_CALLS).map(([name, { flags }]) => [
      name,
      flags === undefined ? [ASK] : [loadArgument(flags), [IF_ANY_BIT, WRITE_FLAGS, 0, 1], ASK, ALLOW],
    ]),
  ),
}

/** Landlock and seccomp ask for this. It also keeps `sudo` from working. */
export function forbidNewPrivileges(): void {
  syscall('prctl', PR_SET_NO_NEW_PRIVS, 1)
}

/** Returns the descriptor on which the calls arrive. Throws EBUSY if another supervisor already has this thread. */
export function installFilter(): number {
  // The warden cannot read the calls of a 32-bit program, so that gets no socket and sends no signal.
  const refusals = CALLS_OF_32_BITS.flatMap((number): Instruction[] => [
    [IF_EQUAL, number, 0, 1],
    answer(constants.errno.EPERM),
  ])
  const of32Bits: Instruction[] = [[LOAD, 0], ...refusals, ALLOW]
  const program: Instruction[] = [[LOAD, 4], [IF_EQUAL, AUDIT_ARCH, of32Bits.length, 0], ...of32Bits, [LOAD, 0]]
  for (const [name, rule] of Object.entries(RULES)) {
    const number = NUMBERS.get(name as CallName)
    if (number !== undefined) program.push([IF_EQUAL, number, 0, rule.length], ...rule)
  }
  const code = Buffer.concat([...program, ALLOW].map(encode))
  const install = (flags: number, call = syscall): number =>
    call('seccomp', SET_MODE_FILTER, SPEC_ALLOW | NEW_LISTENER | flags, words(code.length / 8, addressOf(code)))
  // Since Linux 5.19, a signal need not interrupt a call that the warden is looking at.
  const listener = install(WAIT_KILLABLE_RECV, trySyscall)
  return listener >= 0 ? listener : install(0)
}

function encode([code, operand, ifTrue = 0, ifFalse = 0]: Instruction): Buffer {
  const bytes = Buffer.from([code, 0, ifTrue, ifFalse, 0, 0, 0, 0])
  bytes.writeUInt32LE(operand, 4)
  return bytes
}
