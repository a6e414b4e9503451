import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from 'node:fs'
import type { ProcessRow } from './row.ts'
import { WARDEN_NAME } from './warden-child.ts'

const MAX_LISTINGS = 4
const FIELD = { state: 0, parent: 1, session: 3, terminal: 4, threads: 17, start: 19 } as const
const buffer = Buffer.alloc(1024)

/**
 * Reads the process table on Linux. It works in a container without `ps`. Files other than `stat` are read on
 * demand.
 */
export async function readProc(): Promise<ProcessRow[]> {
  const rows = new Map<string, ProcessRow | undefined>()
  // If a listed process has ended before we read it, list again: it may have forked a daemon that the listing lacks.
  for (let listing = 0, missed = true; missed && listing < MAX_LISTINGS; listing++) {
    missed = false
    for (const name of readdirSync('/proc')) {
      if (rows.has(name) || !/^\d+$/.test(name)) continue
      const row = procRow(Number(name))
      rows.set(name, row)
      missed ||= row === undefined
    }
  }
  return [...rows.values()].filter((row) => row !== undefined)
}

export function procStart(pid: number): number | undefined {
  const fields = readStat(pid)
  return fields && Number(fields[FIELD.start])
}

/** Whether a thread of the process is running, or waiting for a core, the disk or the warden. */
function isRunnable(pid: number): boolean {
  const threads = tryRead(() => readdirSync(`/proc/${pid}/task`)) ?? []
  const isRunning = (thread: string): boolean => /[RD]/.test(readStat(`${pid}/task/${thread}`)?.[FIELD.state] ?? '')
  // A thread whose system call waits for the warden's answer shows as asleep.
  const isHeld = (thread: string): boolean => readSmallFile(`${pid}/task/${thread}/wchan`).includes('seccomp')
  return threads.some((thread) => isRunning(thread) || isHeld(thread))
}

export function procRow(pid: number): ProcessRow | undefined {
  const fields = readStat(pid)
  // A process shows as a zombie once its first thread has ended, while the others still hold its files and sockets.
  if (!fields || (/[ZX]/.test(fields[FIELD.state] ?? '') && Number(fields[FIELD.threads]) <= 1)) return undefined
  const read = (file: string, of = pid): string => tryRead(() => readFileSync(`/proc/${of}/${file}`, 'utf8')) ?? ''
  const readLink = async (link: string): Promise<string | undefined> =>
    tryRead(() => readlinkSync(`/proc/${pid}/${link}`))
  const parent = Number(fields[FIELD.parent])
  let environment: string[] | undefined
  return {
    pid,
    parent,
    group: Number(fields[FIELD.session]),
    start: Number(fields[FIELD.start]),
    get daemon() {
      return (
        fields[FIELD.terminal] === '0' &&
        (parent === 1 || ['systemd', WARDEN_NAME].includes(read('comm', parent).trim()))
      )
    },
    command: () => read('cmdline').replaceAll('\0', ' ').trim(),
    environment() {
      environment ??= read('environ').split('\0')
      return environment
    },
    cwd: () => readLink('cwd'),
    openFile: (descriptor) => readLink(`fd/${descriptor}`),
    isComputing: () => isRunnable(pid),
    isFrozen: fields[FIELD.state] === 'T',
  }
}

function readStat(pid: number | string): string[] | undefined {
  const stat = readSmallFile(`${pid}/stat`)
  // The program's name is in brackets, and may itself contain spaces and brackets.
  return stat === '' ? undefined : stat.slice(stat.lastIndexOf(')') + 2).split(' ', FIELD.start + 1)
}

// This reuses one buffer, because readFileSync allocates 64 KB for each file in /proc, which reports no size.
function readSmallFile(path: string): string {
  const read = (): string => {
    const file = openSync(`/proc/${path}`, 'r')
    try {
      return buffer.toString('latin1', 0, readSync(file, buffer))
    } finally {
      closeSync(file)
    }
  }
  return tryRead(read) ?? ''
}

// A process can end between two reads, and the files of another user's process cannot be read.
export function tryRead<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
