// How the troupe and the processes that it intercepts talk. They use files in one folder, because a process has to
// read a fault without waiting, and its report has to outlive a SIGKILL that comes right after it.
import type { Intercept } from '../../../core/types.ts'
import { RELAY_FLAG } from '../../../process/relayed.ts'

/** The troupe replaces this file, and processes read it. */
export const INSTRUCTIONS_FILE = 'instructions.json'
/** Processes append a `Report` a line. */
export const REPORTS_FILE = 'reports.jsonl'
/** A process goes on using the instructions that it has read for this long. */
export const INSTRUCTIONS_LIFE_MS = 2

/** A part of a text, or a RegExp, as JSON. */
export type TextPattern = string | { source: string; flags: string }

/** What tells which helper a process is. */
export interface Identity {
  command: string
  /** The name of the server in `mcpServers` that it is, or descends from. */
  mcpServer?: string
}

/** The connections to a helper: those of one agent, or everyone's. */
export interface Link {
  helper: string
  agent?: string
}

export interface Instructions {
  home: string
  /** The pid of the test's process, which is the parent of the agents. */
  driver: number
  intercepts: readonly Intercept[]
  helpers: { name: string; command: TextPattern }[]
  /** Each of these faults hits one process: the first that claims its `id`. */
  failedStarts: { id: number; helper: string }[]
  crashes: { id: number; target: string; file: TextPattern; leave: 'torn' | 'stale' }[]
  /** Of the entries that apply to a connection and have a field, the last one counts. */
  links: (Link & { delay?: number; split?: boolean })[]
  /** The connections to end, by their ids. */
  cuts: string[]
  /** From the true time `at` on, the clock is `offset` milliseconds ahead. */
  jumps: { at: number; offset: number }[]
}

export type Report =
  /** With `parent`, it is that process which reports the start, and will report the exit. Without, it is `pid` itself. */
  | ({ type: 'start'; pid: number; agent: string; parent?: number; isAgent?: boolean } & Identity)
  /** `threw` is for an uncaught error. */
  | { type: 'exit'; pid: number; code: number | null; signal: string | null; threw?: boolean }
  /** Another process is about to send it SIGKILL, or a signal to stop. */
  | { type: 'signalled'; pid: number }
  | { type: 'output'; pid: number; stream: 'stdout' | 'stderr'; text: string }
  | { type: 'open'; connection: string; pid: number; agent: string; listener: Identity }
  | { type: 'data'; connection: string; direction: 'in' | 'out'; text: string; bytes: number }
  /** `lost` counts the bytes that were still being held back. */
  | { type: 'close'; connection: string; lost: number }
  | { type: 'struck'; id: number; pid: number; file?: string }

export function toPattern(wanted: string | RegExp): TextPattern {
  return typeof wanted === 'string' ? wanted : { source: wanted.source, flags: wanted.flags }
}

export function matches(text: string, pattern: TextPattern): boolean {
  return typeof pattern === 'string' ? text.includes(pattern) : new RegExp(pattern.source, pattern.flags).test(text)
}

export function helperOf({ helpers }: Instructions, { command, mcpServer }: Identity): string | undefined {
  // The relay in front of an MCP server is ours, though its command line has the server's name.
  if (command.includes(RELAY_FLAG)) return undefined
  const byCommand = helpers.find((helper) => matches(command, helper.command))
  return (byCommand ?? helpers.find((helper) => helper.command === mcpServer))?.name
}
