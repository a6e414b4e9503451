/** What a helper process did. `agent` is the helper's name, and `peer` the agent at the other end of a connection. */
export type HelperNote = { agent: string } /** `by` is the agent that it descends from. */ & (
  | { type: 'helper.start'; pid: number; command: string; by?: string }
  /** Only a process that was intercepted, or its parent, can tell how it ended. */
  | { type: 'helper.exit'; pid: number; code?: number | null; signal?: string | null }
  | { type: 'helper.output'; stream: 'stdout' | 'stderr'; text: string }
  | { type: 'helper.connect'; peer: string }
  /** One read or write, to the helper or from it. `text` has the first 2,048 of its `bytes`. */
  | { type: 'helper.in' | 'helper.out'; peer: string; text: string; bytes: number }
  /** `lost` counts the bytes that a fault was still holding back. */
  | { type: 'helper.close'; peer: string; lost: number }
)
