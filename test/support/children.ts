import { readdirSync, readFileSync } from 'node:fs'

/** The pids of the processes in that home that this process has started, itself or through its warden. Linux only. */
export function childrenIn(home) {
  const read = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8')
    } catch {
      return ''
    }
  }
  const childrenOf = (pid, thread) => read(pid, `task/${thread}/children`).split(' ').filter(Boolean)
  // The children of the warden's main thread are orphans that it has adopted.
  const launchedBy = (warden) =>
    readdirSync(`/proc/${warden}/task`).flatMap((thread) => (thread === warden ? [] : childrenOf(warden, thread)))
  return childrenOf(process.pid, process.pid)
    .flatMap((pid) => (read(pid, 'comm') === 'troupe-warden\n' ? launchedBy(pid) : pid))
    .filter((pid) => read(pid, 'environ').includes(`=${home}\0`))
    .map(Number)
}
