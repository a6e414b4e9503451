import type { Profiler } from 'node:inspector'

/** What the probe in each Node process gets. */
export interface ProbeSettings {
  /** Where it writes its counts. */
  dir: string
  /** The reader of that folder takes offsets for those of the file on disk. */
  skipCompiled: boolean
  /** Where it connects, to be told when to write them. */
  port: number
  /** Code in these folders is not the user's. */
  exclude: string[]
}

/** A file in that folder. It has the shape of Node's own coverage files, with the text that ran. */
export interface Counts {
  result: { url: string; code: string; functions: Profiler.FunctionCoverage[] }[]
}
