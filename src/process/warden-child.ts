import { readFileSync } from 'node:fs'

/** The name of the process that starts confined programs, and that adopts their orphans. */
export const WARDEN_NAME = 'troupe-warden'

/** Whether a warden has started this process. Its orphans have the same parent, but are children of its main thread. */
export function isStartedByWarden(): boolean {
  const read = (file: string): string => {
    try {
      return readFileSync(`/proc/${process.ppid}/${file}`, 'latin1')
    } catch {
      return ''
    }
  }
  const orphans = read(`task/${process.ppid}/children`).split(' ')
  return read('comm') === `${WARDEN_NAME}\n` && !orphans.includes(String(process.pid))
}
