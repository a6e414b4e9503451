import { readFileSync } from 'node:fs'

/** The pids of the children of this process that run in that home. Linux only. */
export function childrenIn(home) {
  const pids = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ').filter(Boolean)
  return pids.filter((pid) => readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`=${home}\0`)).map(Number)
}
