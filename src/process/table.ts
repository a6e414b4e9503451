import { execFile } from 'node:child_process'
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { promisify } from 'node:util'

/** A live process. Its pid and its start together identify it, also after the pid has been given out again. */
export interface ProcessRow {
  pid: number
  parent: number
  /** The session on Linux, the process group where `ps` is the source, and the pid itself on Windows. */
  group: number
  /** Only good for comparing with other rows of the same table. */
  start: number
  /** Adopted by the system, and without a terminal. */
  daemon: boolean
  command(): string
  /** Its variables, with NUL or a space between them. Empty where the system does not tell. */
  environment(): string
  cwd(): string | undefined
}

export type ProcessTable = () => Promise<ProcessRow[]>

const run = promisify(execFile)
const MAX_BUFFER = 256 * 1024 * 1024

export const readTable: ProcessTable =
  process.platform === 'linux' ? readProc : process.platform === 'win32' ? readCim : readPs

/** Linux. Needs no program, so it works in a container that has no `ps`. */
export async function readProc(): Promise<ProcessRow[]> {
  return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? (procRow(Number(name)) ?? []) : []))
}

function procRow(pid: number): ProcessRow | undefined {
  const read = (file: string, of = pid): string => attempt(() => readFileSync(`/proc/${of}/${file}`, 'utf8')) ?? ''
  const stat = read('stat')
  // The name in brackets may hold anything, brackets too.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  if (stat === '' || fields[0] === 'Z' || fields[0] === 'X') return undefined
  const parent = Number(fields[1])
  return {
    pid,
    parent,
    group: Number(fields[3]),
    start: Number(fields[19]),
    get daemon() {
      return fields[4] === '0' && (parent === 1 || read('comm', parent) === 'systemd\n')
    },
    command: () => read('cmdline').replaceAll('\0', ' ').trim(),
    environment: () => read('environ'),
    cwd: () => attempt(() => readlinkSync(`/proc/${pid}/cwd`)),
  }
}

/** macOS and the BSDs. */
export async function readPs(): Promise<ProcessRow[]> {
  const ps = async (...args: string[]): Promise<string[]> => {
    const { stdout } = await run('/bin/ps', args, { env: { LC_ALL: 'C' }, maxBuffer: MAX_BUFFER })
    return stdout.split('\n').map((line) => line.trim())
  }
  const [plain, withEnvironment] = await Promise.all([
    ps('axww', '-o', 'pid=,ppid=,pgid=,stat=,lstart=,command='),
    ps('axeww', '-o', 'pid=,command='),
  ])
  const environments = new Map(withEnvironment.map((line) => [Number.parseInt(line, 10), line]))
  return plain.flatMap((line) => {
    const [, pid, parent, group, state, start, command] =
      /^(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ [\d:]+ \d+) *(.*)$/.exec(line) ?? []
    if (start === undefined || state?.startsWith('Z')) return []
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      start: Date.parse(start),
      daemon: false,
      command: () => command ?? '',
      environment: () => environments.get(Number(pid)) ?? '',
      cwd: () => undefined,
    }
  })
}

/** Windows. It does not show environments, but a process keeps its parent's pid after the parent has gone. */
export async function readCim(): Promise<ProcessRow[]> {
  const query =
    'Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object ' +
    "{ $_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds(), $_.CommandLine -join ' ' }"
  const args = ['-NoProfile', '-NonInteractive', '-Command', query]
  return parseCim((await run('powershell.exe', args, { maxBuffer: MAX_BUFFER, windowsHide: true })).stdout)
}

export function parseCim(output: string): ProcessRow[] {
  return [...output.matchAll(/^(\d+) (\d+) (\d+) ?(.*?)\r?$/gm)].map(([, pid, parent, start, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(pid),
    start: Number(start),
    daemon: false,
    command: () => command ?? '',
    environment: () => '',
    cwd: () => undefined,
  }))
}

// A process can end between two reads, and another user's is closed to us.
function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
