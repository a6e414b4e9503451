import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Totals } from '../live/totals.ts'
import type { GoldenResult } from './goldens.ts'
import type { EvalEvent } from './types.ts'

/** What a file in `eval-results` holds. */
export interface EvalResult {
  version: 1
  eval: string
  harness: string
  model: string
  effort?: string
  /** The fields that were set in each request. */
  params?: Readonly<Record<string, unknown>>
  /** The events are what the model says that it would do, not what it did. */
  selfReported: boolean
  verdict: 'pass' | 'fail'
  failures: string[]
  /** The agent's last message of each turn. */
  rawResponse: string
  events: EvalEvent[]
  /** The state at the end. */
  state?: unknown
  goldens: GoldenResult[]
  timing: { startedAt: string; durationMs: number }
  /** `requests`, `reached`, `usage`, `models`, `cost` in US dollars, and how many requests have an `unknown` cost. */
  cost: Totals
  simulated: {
    /** A reply of the agent under evaluation came from a script or a replay. */
    agent: boolean
    /** The stand-ins that took part. */
    collaborators: string[]
  }
  /** For a failed run, the folder to give to `troupe show`. */
  trace?: string
}

/** Returns the path of the new file. */
export function writeResult(dir: string, result: EvalResult): string {
  // A user's project does not ignore this folder yet.
  if (mkdirSync(dir, { recursive: true })) writeFileSync(join(dir, '.gitignore'), '*\n')
  const time = result.timing.startedAt.replaceAll(/[:.]/g, '-')
  const safe = (part: string): string => part.replaceAll(/[^\w.-]|^[.-]/g, '_').slice(0, 100)
  const stem = [result.model, result.harness, result.eval, time].map(safe).join('_')
  for (let copy = 1; ; copy++) {
    const path = join(dir, `${stem}${copy === 1 ? '' : `_${copy}`}.json`)
    try {
      writeFileSync(path, `${JSON.stringify(result, null, 2)}\n`, { flag: 'wx' })
      return path
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    }
  }
}
