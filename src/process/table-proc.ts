import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from 'node:fs'
import type { ProcessRow } from './row.ts'

const MAX_LISTINGS = 4
const FIELD = { state: 0, parent: 1, session: 3, terminal: 4, threads: 17, start: 19 } as const
const statBuffer = Buffer.alloc(1024)

/** Linux. Needs no program, so it works in a container that has no `ps`. All but `stat` is read on demand. */
export async function readProc(): Promise<ProcessRow[]> {
  const rows = new Map<string, ProcessRow | undefined>()
  // A process that was gone by its turn may have forked first, as a daemon does, and the listing lacks that child.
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

function procRow(pid: number): ProcessRow | undefined {
  const fields = readStat(pid)
  // A process shows as a zombie once its first thread has ended, while the others still hold its files and sockets.
  if (!fields || (/[ZX]/.test(fields[FIELD.state] ?? '') && Number(fields[FIELD.threads]) <= 1)) return undefined
  const read = (file: string, of = pid): string => attempt(() => readFileSync(`/proc/${of}/${file}`, 'utf8')) ?? ''
  const parent = Number(fields[FIELD.parent])
  let environment: string[] | undefined
  return {
    pid,
    parent,
    group: Number(fields[FIELD.session]),
    start: Number(fields[FIELD.start]),
    get daemon() {
      return fields[FIELD.terminal] === '0' && (parent === 1 || read('comm', parent) === 'systemd\n')
    },
    command: () => read('cmdline').replaceAll('\0', ' ').trim(),
    environment() {
      environment ??= read('environ').split('\0')
      return environment
    },
    cwd: () => attempt(() => readlinkSync(`/proc/${pid}/cwd`)),
  }
}

// One read into one buffer: readFileSync allocates 64 KB for each file that does not tell its size.
function readStat(pid: number): string[] | undefined {
  return attempt(() => {
    const file = openSync(`/proc/${pid}/stat`, 'r')
    try {
      const stat = statBuffer.toString('latin1', 0, readSync(file, statBuffer))
      // The name in brackets may hold anything, brackets too.
      return stat === '' ? undefined : stat.slice(stat.lastIndexOf(')') + 2).split(' ', FIELD.start + 1)
    } finally {
      closeSync(file)
    }
  })
}

// A process can end between two reads, and another user's is closed to us.
function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
