// How processes end, which the system normally tells only to their parents.
import { readFileSync } from 'node:fs'
import { constants } from 'node:os'
import type { Exit } from '../../../process/exit.ts'
import { syscall, trySyscall, whenReadable } from './syscall.ts'

const PR_SET_CHILD_SUBREAPER = 36
const [P_ALL, WNOHANG, WEXITED] = [0, 1, 4]
const CLD_EXITED = 1
const PIDFD_GET_INFO = 0xc040ff0b
const PIDFD_INFO_EXIT = 8

/** Makes this process the parent of each descendant that loses its own. Ubuntu lets only an ancestor read memory. */
export function adoptOrphans(): void {
  syscall('prctl', PR_SET_CHILD_SUBREAPER, 1)
}

/** Collects each child that has ended. Returns whether any child is left. */
export function collectChildren(onExit: (pid: number, exit: Exit) => void): boolean {
  for (;;) {
    const info = Buffer.alloc(128)
    if (trySyscall('waitid', P_ALL, 0, info, WEXITED | WNOHANG) < 0) return false
    const [how, pid, status] = [info.readInt32LE(8), info.readInt32LE(16), info.readInt32LE(24)]
    if (pid === 0) return true
    onExit(pid, decode(how === CLD_EXITED ? status << 8 : status))
  }
}

/**
 * Calls back when another process's child has ended. Before Linux 6.15, the exit is unknown if the parent has collected
 * it first.
 */
export function watchExit(pid: number, onEnd: (exit?: Exit) => void): void {
  const fd = trySyscall('pidfd_open', pid, 0)
  if (fd < 0) {
    onEnd()
    return
  }
  const close = whenReadable(fd, () => {
    const status = statusOfZombie(pid) ?? statusOfCollected(fd)
    close()
    onEnd(status === undefined ? undefined : decode(status))
  })
}

function statusOfZombie(pid: number): number | undefined {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' ')
    // It is X while its parent collects it, and until that is done its pidfd has no status either.
    return fields[0] === 'Z' || fields[0] === 'X' ? Number(fields[49]) : undefined
  } catch {
    return undefined
  }
}

function statusOfCollected(pidfd: number): number | undefined {
  const info = Buffer.alloc(64)
  info.writeUInt32LE(PIDFD_INFO_EXIT)
  const isKnown = trySyscall('ioctl', pidfd, PIDFD_GET_INFO, info) === 0 && info.readUInt32LE() & PIDFD_INFO_EXIT
  return isKnown ? info.readInt32LE(60) : undefined
}

function decode(status: number): Exit {
  const number = status & 0x7f
  if (number === 0) return { code: (status >> 8) & 0xff, signal: null }
  const [signal = `SIG${number}`] = Object.entries(constants.signals).find(([, each]) => each === number) ?? []
  return { code: null, signal }
}
