import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { ProcessRow } from './row.ts'

const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ [\d:]+ \d+) *(.*)$/gm
const SHOW_ENVIRONMENT = process.platform === 'darwin' ? '-E' : process.platform === 'linux' ? 'e' : '-e'

/** Reads the process table on macOS and the BSDs. */
export async function readPs(): Promise<ProcessRow[]> {
  const columns = ['-A', '-ww', '-o', 'pid=,ppid=,pgid=,stat=,lstart=,command=']
  const [plain, withEnvironment] = await Promise.all([ps(columns), ps([...columns, SHOW_ENVIRONMENT])])
  return parsePs(plain, withEnvironment)
}

async function ps(args: string[]): Promise<string> {
  // These make `ps` print dates in English and UTC, and leave accented letters in paths unescaped.
  const env = { LC_CTYPE: process.platform === 'darwin' ? 'UTF-8' : 'C.UTF-8', TZ: 'UTC0' }
  return (await promisify(execFile)('/bin/ps', args, { env, maxBuffer: Number.POSITIVE_INFINITY })).stdout
}

/**
 * `ps` prints the variables after the arguments with only a space between, so both listings are needed to separate
 * them.
 */
export function parsePs(plain: string, withEnvironment: string): ProcessRow[] {
  const longLines = new Map([...withEnvironment.matchAll(ROW)].map((match) => [match[1], match[6] ?? '']))
  return [...plain.matchAll(ROW)].flatMap(([, pid, parent, group, state, start, command = '']) => {
    if (state?.startsWith('Z')) return []
    const long = longLines.get(pid) ?? ''
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      start: Date.parse(`${start} UTC`),
      daemon: false,
      command: () => command,
      environment: () => (long.startsWith(`${command} `) ? long.slice(command.length + 1).split(/ (?=[^\s=]+=)/) : []),
      cwd: () => undefined,
    }
  })
}
