import { execFile, spawnSync } from 'node:child_process'
import { promisify } from 'node:util'
import type { ProcessRow } from './row.ts'

const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ [\d:]+ \d+) *(.*)$/gm
const SHOW_ENVIRONMENT = process.platform === 'darwin' ? '-E' : process.platform === 'linux' ? 'e' : '-e'
// With these, dates are in English and UTC, and accented letters in paths are not escaped.
const LOCALE = { LC_CTYPE: process.platform === 'darwin' ? 'UTF-8' : 'C.UTF-8', TZ: 'UTC0' }

/** Reads the process table on macOS and the BSDs. */
export async function readPs(): Promise<ProcessRow[]> {
  const columns = ['-A', '-ww', '-o', 'pid=,ppid=,pgid=,stat=,lstart=,command=']
  const [plain, withEnvironment] = await Promise.all([ps(columns), ps([...columns, SHOW_ENVIRONMENT])])
  return parsePs(plain, withEnvironment)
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
  return [...plain.matchAll(ROW)].flatMap(([, pid, parent, group, state, start, command = '']) => {
    if (state?.startsWith('Z')) return []
    const long = longLines.get(pid) ?? ''
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      start: Date.parse(`${start} UTC`),
      daemon: parent === '1',
      command: () => command,
      environment: () => (long.startsWith(`${command} `) ? long.slice(command.length + 1).split(/ (?=[^\s=]+=)/) : []),
      cwd: () => readCwd(Number(pid)),
    }
  })
}

// With System Integrity Protection, `ps` hides the environment of system programs such as `sleep`, so only its working
// directory tells whose an orphan is. This is slow, and is asked only about orphans that are younger than the troupe.
function readCwd(pid: number): string | undefined {
  const env = { ...LOCALE, PATH: '/usr/sbin:/usr/bin:/usr/local/sbin' }
  const { stdout } = spawnSync('lsof', ['-w', '-a', '-p', String(pid), '-d', 'cwd', '-Fn'], { env, encoding: 'utf8' })
  return /^n(.*)$/m.exec(stdout ?? '')?.[1]
}
