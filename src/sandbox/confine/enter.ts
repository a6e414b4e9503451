// For a process that the warden does not start, such as a worker that the test's own code launches. It takes on the
// rules for files by itself. The warden cannot watch it, so only the proxy keeps it off the network.
import { existsSync, readlinkSync } from 'node:fs'
import { ownFile } from '../../base/own-file.ts'
import { procRow } from '../../process/table-proc.ts'
import type { InForce } from './protocol.ts'
import { seatbeltPrefix } from './seatbelt.ts'

const NSENTER = ['/usr/bin/nsenter', '/bin/nsenter']

/** What a process has to put before the command line that it executes next. */
export function entryPrefix({ files, thread }: InForce, writable: string[], pid: number, cwd: string): string[] {
  if (files === 'Seatbelt') return seatbeltPrefix({ writable })
  if (!files || !thread || descendsFrom(Number.parseInt(thread, 10), pid)) return []
  const nsenter = NSENTER.find((file) => existsSync(file))
  if (files === 'Landlock' || !nsenter)
    return [process.execPath, ownFile('./linux/landlock-main', import.meta.url), JSON.stringify(writable)]
  const user = `/proc/${thread}/ns/user`
  const asUser =
    readlinkSync(user) === readlinkSync('/proc/self/ns/user') ? [] : [`--user=${user}`, '--preserve-credentials']
  // The working directory is looked up again inside. nsenter's own --wd would keep the one that can be written.
  return [nsenter, ...asUser, `--mount=/proc/${thread}/ns/mnt`, '--', '/usr/bin/env', '-C', cwd]
}

function descendsFrom(ancestor: number, pid: number): boolean {
  const parent = procRow(pid)?.parent
  return parent === ancestor || (parent !== undefined && parent > 1 && descendsFrom(ancestor, parent))
}
