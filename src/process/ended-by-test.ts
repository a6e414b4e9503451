// Tells an end that the test has brought about from a crash, for whoever follows a process without being its parent.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** What a process prints in place of starting, under `failNextStart()`. */
export const FAILED_START = 'agent-troupe: failNextStart() made this start fail'

export function noteEndedByTest(home: string, pids: readonly number[]): void {
  mkdirSync(folderIn(home), { recursive: true })
  for (const pid of pids) writeFileSync(join(folderIn(home), String(pid)), '')
}

export function wasEndedByTest(home: string, pid: number): boolean {
  return existsSync(join(folderIn(home), String(pid)))
}

function folderIn(home: string): string {
  return join(home, '.troupe', '.ended-by-test')
}
