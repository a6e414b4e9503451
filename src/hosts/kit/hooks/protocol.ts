// How a recorder inside a host's processes tells the test of each run of a hook. A shell cannot write JSON cheaply, so
// each text of a run has a file of its own, and the log only says how far the run has come.

/** Each is the file `<texts>/<pid>.<name>`. `root` is the folder of the hook's plugin, if the host tells the hook of one. */
export const TEXTS = ['command', 'root', 'stdin', 'stdout', 'stderr'] as const

export type TextName = (typeof TEXTS)[number]

export interface RecordPaths {
  /** Gets a `HookRecord` on each line. */
  log: string
  /** A folder. */
  texts: string
}

/** A recorder that is killed together with its hook leaves no record but the `start`. */
export type HookRecord =
  /** The command, the root and stdin have been written. `recorder` is the process that writes the rest. */
  | { pid: number; type: 'start'; recorder: number }
  /** One of stdout and stderr is whole. */
  | { pid: number; type: 'closed' }
  | { pid: number; type: 'exit'; code: number | null; signal?: string | null }
  | { pid: number; type: 'killed' }

export interface WayIn extends RecordPaths {
  /** A folder for the scripts of one launch. */
  dir: string
  /**
   * A command line that goes before that of each stdio MCP server which the host starts, unless that is a relay already.
   * It runs in the server's folder and with the server's variables.
   */
  serverPrefix?: readonly string[]
}
