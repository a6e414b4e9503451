import type { Env } from '../sandbox/env.ts'
import type { AgentOptions } from './types.ts'

/** A tool that looks into a troupe's processes, such as coverage or the debugger. An ordinary run has none. */
export interface Instrument {
  /** Sees agents before they start, and throws to refuse them. */
  admit?(agents: readonly { name: string; options: AgentOptions }[]): void
  /** Hears of each file or folder of the user's that an agent is going to load. */
  onPath?(path: string): void
  /** The variables to add to those that a process would get. */
  env?(env: Env): Env
  /** The arguments to put before those of an agent's own process. */
  args?(agent: string, commandLine: readonly [string, ...string[]]): readonly string[]
  /** Gets each line at once, also from a process that is booted ahead of time. */
  onOutput?(agent: string, line: string): void
  beforeFault?(): Promise<void>
  /** Runs at the end of the test, while the agents still run. */
  beforeEnd?(): Promise<void>
}

export function instrumentEnv<E extends Env>(instruments: readonly Instrument[], env: E): E {
  const result = { ...env }
  for (const instrument of instruments) Object.assign(result, instrument.env?.(result))
  return result
}

export async function beforeFault(instruments: readonly Instrument[]): Promise<void> {
  await Promise.all(instruments.map((instrument) => instrument.beforeFault?.()))
}
