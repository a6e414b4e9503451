/** A live process. Its pid and its start together identify it, also after the pid has been given out again. */
export interface ProcessRow {
  pid: number
  parent: number
  /** The session on Linux, the process group where `ps` is the source, and the pid itself on Windows. */
  group: number
  /** In clock ticks since boot on Linux, and elsewhere in milliseconds since 1970. */
  start: number
  /** Adopted by the system, and without a terminal. */
  daemon: boolean
  command(): string
  /** Its variables, as `NAME=value`. Empty where the system does not tell. */
  environment(): readonly string[]
  cwd(): string | undefined
}

export type ProcessTable = () => Promise<ProcessRow[]>

/** The bounds on a process's `start`. Only Linux gives the value itself without running a program. */
export interface StartSpan {
  earliest: number
  latest: number
}
