import { readlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { HeldCall } from '../linux/held-call.ts'
import { AT_FDCWD, hasNoLink, tryRealPath } from '../linux/syscall.ts'

/** A doubled or a final slash, `.` or `..`. */
const NOT_NORMAL = /\/\.{0,2}(\/|$)/

/** The absolute form of a path that the caller gave. It starts at `fd`, or at the caller's working directory. */
export function absolutePath({ thread }: HeldCall, path: string, fd = AT_FDCWD): string {
  if (path.startsWith('/')) return path.replace(/^\/(proc\/(thread-)?self|dev(?=\/fd\/))\b/, `/proc/${thread}`)
  const start = readlinkSync(`/proc/${thread}/${fd === AT_FDCWD ? 'cwd' : `fd/${fd}`}`)
  return path === '' ? start : `${start}/${path}`
}

/** The path without symbolic links, as far as it exists. */
export function realPath(path: string, followLast = true): string {
  if (!NOT_NORMAL.test(path) && hasNoLink(path)) return path
  const real = followLast ? tryRealPath(path) : undefined
  if (real !== undefined) return real
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

export function isBelow(folders: Iterable<string>, path: string): boolean {
  for (const folder of folders) if (folder === '/' || `${path}/`.startsWith(`${folder}/`)) return true
  return false
}
