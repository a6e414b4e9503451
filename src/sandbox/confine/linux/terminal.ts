// A pseudo-terminal with no program in it yet. node-pty has none that it does not also read from.
import { constants, openSync } from 'node:fs'
import { syscall } from './syscall.ts'

const [TCGETS, TCSETS, TIOCSWINSZ, TIOCGPTN, TIOCSPTLCK] = [0x5401, 0x5402, 0x5414, 0x80045430, 0x40045431]
/** BRKINT, IXANY, IMAXBEL and IUTF8, as node-pty sets them. */
const INPUT_MODES = 0x2 | 0x800 | 0x2000 | 0x4000

/** `fd` is our end, and `path` the program's. */
export function openTerminal(): { fd: number; path: string } {
  const fd = openSync('/dev/ptmx', constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK)
  const [number, modes] = [Buffer.alloc(4), Buffer.alloc(64)]
  syscall('ioctl', fd, TIOCSPTLCK, Buffer.alloc(4))
  syscall('ioctl', fd, TIOCGPTN, number)
  syscall('ioctl', fd, TCGETS, modes)
  modes.writeUInt32LE(modes.readUInt32LE() | INPUT_MODES)
  syscall('ioctl', fd, TCSETS, modes)
  return { fd, path: `/dev/pts/${number.readUInt32LE()}` }
}

export function resizeTerminal(fd: number, cols: number, rows: number): void {
  syscall('ioctl', fd, TIOCSWINSZ, Buffer.from(Uint16Array.of(rows, cols, 0, 0).buffer))
}
