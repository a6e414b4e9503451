// An exploration plays many runs and keeps one trace, in a folder whose name is the same from one time to the next.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { claimFolder, releaseFolder, removeOldTraces, removeTrace } from '../trace/folder.ts'
import { TRACE_FILE } from '../trace/format.ts'
import { type TestInfo, traceFolder, traceMode } from '../trace/start.ts'

export interface StoredTrace {
  dir: string
  file: string
}

export type TraceText = string

/** Takes a trace off the disk, until it is known whether it is the one to keep. */
export function takeTrace({ dir, file }: StoredTrace): TraceText | undefined {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : undefined
  removeTrace(dir)
  return text
}

export function keepTrace(test: TestInfo, text: TraceText | undefined): StoredTrace | undefined {
  if (text === undefined) return undefined
  const dir = claimFolder(traceFolder(test), text)
  releaseFolder(dir, { keep: true })
  return { dir, file: join(dir, TRACE_FILE) }
}

/** Under TROUPE_TRACE=on, the first run of each seed has a folder of its own. */
export function testOfRun(test: TestInfo, run: number): TestInfo {
  return traceMode() === 'on' ? numbered(test, run) : test
}

/** Removes what the last exploration of this test left. */
export function removeEarlierTraces(test: TestInfo): void {
  removeOldTraces(traceFolder(test))
  for (let run = 1; removeOldTraces(traceFolder(numbered(test, run))); ) run++
}

function numbered(test: TestInfo, run: number): TestInfo {
  return { ...test, id: `${test.id}/run ${run}` }
}
