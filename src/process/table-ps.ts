import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { forgetEnded, openFilesOf } from './lsof.ts'
import type { ProcessRow } from './row.ts'

const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ [\d:]+ \d+) *(.*)$/gm
const SHOW_ENVIRONMENT = process.platform === 'darwin' ? '-E' : process.platform === 'linux' ? 'e' : '-e'
// With these, dates are in English and UTC, and accented letters in paths are not escaped.
const LOCALE = { LC_CTYPE: process.platform === 'darwin' ? 'UTF-8' : 'C.UTF-8', TZ: 'UTC0' }

/** Reads the process table on macOS and the BSDs. */
export async function readPs(): Promise<ProcessRow[]> {
  const columns = ['-A', '-ww', '-o', 'pid=,ppid=,pgid=,stat=,lstart=,command=']
  const [plain, withEnvironment] = await Promise.all([ps(columns), ps([...columns, SHOW_ENVIRONMENT])])
  const rows = parsePs(plain, withEnvironment)
  forgetEnded(rows)
  return rows
}

async function ps(args: string[]): Promise<string> {
  return (await promisify(execFile)('/bin/ps', args, { env: LOCALE, maxBuffer: Number.POSITIVE_INFINITY })).stdout
}

/**
 * `ps` prints the variables after the arguments with only a space between, so both listings are needed to separate
 * them.
 */
export function parsePs(plain: string, withEnvironment: string): ProcessRow[] {
  const longLines = new Map([...withEnvironment.matchAll(ROW)].map((match) => [match[1], match[6] ?? '']))
  return [...plain.matchAll(ROW)].flatMap(([, pid, parent, group, state = '', started, command = '']) => {
    if (state.startsWith('Z')) return []
    const long = longLines.get(pid) ?? ''
    const id = { pid: Number(pid), start: Date.parse(`${started} UTC`) }
    return {
      ...id,
      parent: Number(parent),
      group: Number(group),
      daemon: parent === '1',
      command: () => command,
      environment: () => (long.startsWith(`${command} `) ? long.slice(command.length + 1).split(/ (?=[^\s=]+=)/) : []),
      cwd: async () => (await openFilesOf(id)).cwd,
      openFile: async (descriptor) => (await openFilesOf(id))[descriptor],
      // A wait for the disk is U on macOS, and D elsewhere.
      isComputing: () => /^[RUD]/.test(state),
      isFrozen: state.startsWith('T'),
    }
  })
}
