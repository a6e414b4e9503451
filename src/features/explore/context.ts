import type { RunOptions } from './run.ts'
import type { StoredTrace } from './traces.ts'

/** What a test runner adds to an exploration. */
export interface Context extends Pick<RunOptions, 'test' | 'signal' | 'baseDir'> {
  /** When the test would time out. */
  deadline: number
  onTrace?(trace: StoredTrace): Promise<void>
}

let calls = 0

export function withoutRunner(): Context {
  return { test: { title: 'explore', id: `${++calls}`, root: process.cwd() }, deadline: Number.POSITIVE_INFINITY }
}
