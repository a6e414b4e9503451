import { readFileSync } from 'node:fs'

/** A zombie counts as dead: in a container without an init, nobody ever collects it. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0)
    return process.platform !== 'linux' || !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}
