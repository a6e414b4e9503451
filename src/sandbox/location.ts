import { accessSync, constants, existsSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export const HOME_TEMPLATE = 'troupe-XXXXXX'

// The path of a Unix socket has 104 bytes on macOS, including the closing NUL.
export const LONGEST_SOCKET_PATH = 103
const TYPICAL_SOCKET = '.local/share/my-plugin/broker.sock'

/** Hosts look for these in every folder above their own, and load instructions, skills and config from there. */
const PROJECT_MARKERS = ['.git', '.agents', '.mcp.json']

/**
 * The real path of the folder in which to create `name`. That is the temporary folder, unless its path leaves too little
 * room for a socket or it lies in a project, and the fallback folder does better.
 */
export function chooseTempFolder(name = HOME_TEMPLATE): string {
  const temp = realpathSync(tmpdir())
  const fallback = process.env.TROUPE_FALLBACK_TMPDIR || (process.platform === 'win32' ? temp : '/tmp')
  const candidates = isWritable(fallback) ? [temp, realpathSync(fallback)] : [temp]
  const short = candidates.filter((dir) => Buffer.byteLength(join(dir, name, TYPICAL_SOCKET)) <= LONGEST_SOCKET_PATH)
  return short.find((dir) => !isInProject(dir)) ?? short[0] ?? temp
}

/** Whether `dir`, or a folder above it, has something that a host would take for its project. */
export function isInProject(dir: string): boolean {
  if (PROJECT_MARKERS.some((name) => existsSync(join(dir, name)))) return true
  return dirname(dir) !== dir && isInProject(dirname(dir))
}

function isWritable(dir: string): boolean {
  try {
    accessSync(dir, constants.W_OK | constants.X_OK)
    return true
  } catch {
    return false
  }
}
