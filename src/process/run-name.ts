import { runnerPid } from '../base/vitest-internals.ts'
import { readTable } from './table.ts'

let name: Promise<string> | undefined

/** Names the run after the process that runs the tests. Its start tells it from an earlier one with the same pid. */
export function runName(): Promise<string> {
  const pid = runnerPid()
  name ??= readTable().then((rows) => `run-${pid}-${rows.find((row) => row.pid === pid)?.start ?? 0}`)
  return name
}
