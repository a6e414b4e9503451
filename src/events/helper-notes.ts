interface OfHelper {
  /** The helper's name. */
  agent: string
  /** No process reported this. A look at the process table or at a log file found it, so its time is an estimate. */
  isEstimate?: true
}

/** What a helper process did. `by` is the agent that it descends from, and `peer` that at the other end of a connection. */
export type HelperNote = OfHelper &
  (
    | { type: 'helper.start'; pid: number; command: string; by?: string }
    /** `code` and `signal` are absent if no process could tell. `isCrash` says that an `error` event follows. */
    | { type: 'helper.exit'; pid: number; code?: number | null; signal?: string | null; isCrash?: boolean }
    | { type: 'helper.output'; stream: 'stdout' | 'stderr'; text: string }
    | { type: 'helper.connect'; peer: string }
    /** One read or write, to the helper or from it. `text` has the first 2,048 of its `bytes`. */
    | { type: 'helper.in' | 'helper.out'; peer: string; text: string; bytes: number }
    /** `lost` counts the bytes that a fault was still holding back. */
    | { type: 'helper.close'; peer: string; lost: number }
  )
