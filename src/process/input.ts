// Tells what a sleeping process is waiting for. Only Linux shows that.
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { tryRead } from './table-proc.ts'

const EPOLLIN = 1

/** Whether the process would wake at once for data on its stdin, or on the stdin of the process `of`. */
export function isReadingStdin(pid: number, of = pid): boolean {
  const inodeOf = (owner: number, fd: number): number | undefined =>
    tryRead(() => statSync(`/proc/${owner}/fd/${fd}`).ino)
  const stdin = inodeOf(of, 0)
  if (stdin === undefined) return false
  const isWatched = (fd: string): boolean =>
    [...read(pid, `fdinfo/${fd}`).matchAll(/^tfd:.*events: *(\w+).* ino:(\w+)/gm)].some(
      ([, events, inode]) => Number(`0x${inode}`) === stdin && (Number(`0x${events}`) & EPOLLIN) !== 0,
    )
  const isBlockedOnIt = (thread: string): boolean => {
    const waitsIn = read(pid, `task/${thread}/wchan`)
    // These two take their descriptors by reference, so they may be waiting for any.
    if (/^do_(sys_poll|select)|^poll_schedule/.test(waitsIn)) return inodeOf(pid, 0) === stdin
    if (!/pipe_read|unix_stream|tty_read|wait_woken/.test(waitsIn)) return false
    // The first argument is the descriptor. Under Yama, only an ancestor of the process may read it.
    const [, fd = '0'] = read(pid, `task/${thread}/syscall`).split(' ')
    return inodeOf(pid, Number(fd)) === stdin
  }
  return list(pid, 'fdinfo').some(isWatched) || list(pid, 'task').some(isBlockedOnIt)
}

/** Whether the process has a TCP or Unix socket that takes connections. */
export function isListening(pid: number): boolean {
  const own = list(pid, 'fd').map((fd) => tryRead(() => readlinkSync(`/proc/${pid}/fd/${fd}`)))
  const inodes = [
    ...(read(pid, 'net/tcp') + read(pid, 'net/tcp6')).matchAll(/^ *\d+: \S+ \S+ 0A(?: +\S+){5} +(\d+)/gm),
    ...read(pid, 'net/unix').matchAll(/ 00010000 \S+ \S+ +(\d+)/g),
  ]
  return inodes.some(([, inode]) => own.includes(`socket:[${inode}]`))
}

function read(pid: number, file: string): string {
  return tryRead(() => readFileSync(`/proc/${pid}/${file}`, 'latin1')) ?? ''
}

function list(pid: number, dir: string): string[] {
  return tryRead(() => readdirSync(`/proc/${pid}/${dir}`)) ?? []
}
