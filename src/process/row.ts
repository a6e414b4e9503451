/** A live process. Its pid and its start together identify it, even after the pid has been reused. */
export interface ProcessRow {
  pid: number
  parent: number
  /** The session on Linux, the process group where `ps` is the source, and the pid itself on Windows. */
  group: number
  /** In clock ticks since boot on Linux, and elsewhere in milliseconds since 1970. */
  start: number
  /** Whether its parent is init, systemd, launchd or a warden, and, on Linux, it has no terminal. */
  daemon: boolean
  command(): string
  /** Its variables, as `NAME=value`. Empty on a system that does not show them. */
  environment(): readonly string[]
  cwd(): Promise<string | undefined>
  /** The path of the file that has this descriptor. Windows does not tell. */
  openFile(descriptor: 1 | 2): Promise<string | undefined>
  /** Whether it is running, or waiting for a core, the disk or the warden. */
  isComputing(): boolean
  isFrozen: boolean
}

export type ProcessTable = () => Promise<ProcessRow[]>

/** The bounds on a process's `start`. Only Linux gives the exact value without running another program. */
export interface StartSpan {
  earliest: number
  latest: number
}
