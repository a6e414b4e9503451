import type { Evidence } from '../events/evidence.ts'

export interface WaitSpec {
  /** The failure's headline: what did not happen. */
  headline(): string
  evidence?(): Evidence[]
  /** For the trace: the call as the test wrote it, and whom it is about. */
  call?: { text: string; agent?: string }
  /** `work` can still bring events about, and an `assertion` has to be awaited. */
  kind?: 'work' | 'assertion'
  timeout?: number
  /** Its `timeout` stands still while an agent boots, as the default does. */
  pausesForBoots?: boolean
  /** Running out of time does not fail the test, so the timeout also applies under a debugger. */
  isGracePeriod?: boolean
  /** Aborts, with a WaitAborted, when the process that is waited for has gone. */
  ends?: AbortSignal
}
