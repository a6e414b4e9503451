// What `troupe check --json` prints. Paths start at the folder that was checked.
import type { PartKind } from '../../hosts/folder.ts'

export type Status = 'ok' | 'fault' | 'not checked'

export interface PartResult {
  /** `code` is a module that the host imports. */
  kind: PartKind | 'code'
  name: string
  matcher?: string
  file: string
  status: Status
  /** Why it was not checked. */
  reason?: string
}

export interface FoundFault {
  file: string
  text: string
  /** The folder of the trace that shows it. */
  trace?: string
}

/** One plugin on one host. */
export interface HostResult {
  plugin: string
  host: string
  parts: PartResult[]
  faults: FoundFault[]
  /** The tools that it adds to the first request of a session. */
  tools: string[]
  /** An estimate of the tokens that it adds to that request. */
  tokens?: number
  /** Why the host does not work on this machine, even without the plugin. */
  error?: string
}

export interface Report {
  results: HostResult[]
  /** The faults that belong to no single plugin, such as those of a marketplace. */
  faults: FoundFault[]
}

export function hasFaults({ results, faults }: Report): boolean {
  return faults.length > 0 || results.some((result) => result.faults.length > 0)
}
