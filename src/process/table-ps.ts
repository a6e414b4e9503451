import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { forgetEnded, openFilesOf } from './lsof.ts'
import type { ProcessRow } from './row.ts'

const ROW = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(\w+ +\w+ +\d+ [\d:]+ \d+) *(.*)$/gm
const SHOW_ENVIRONMENT = process.platform === 'darwin' ? '-E' : process.platform === 'linux' ? 'e' : '-e'
// With these, dates are in English and UTC, and accented letters in paths are not escaped.
const LOCALE = { LC_CTYPE: process.platform === 'darwin' ? 'UTF-8' : 'C.UTF-8', TZ: 'UTC0' }

const COLUMNS = ['-ww', '-o', 'pid=,ppid=,pgid=,stat=,lstart=,command=']
const PS = '/bin/ps'

/** The line with variables of each process. They only change when it runs another program, so they are read once. */
let longLines = new Map<string, string>()

/** Reads the process table on macOS and the BSDs. */
export async function readPs(): Promise<ProcessRow[]> {
  const plain = await ps('-A')
  const listed = [...plain.matchAll(ROW)].filter((match) => !match[6]?.startsWith(`${PS} `))
  const keyOf = ([, pid, , , , start, command]: RegExpExecArray): string => `${pid} ${start} ${command}`
  const pids = listed.filter((match) => !longLines.has(keyOf(match))).map(([, pid]) => pid)
  // It exits with code 1 if all of them have ended.
  const fresh = pids.length > 0 ? await ps('-p', pids.join(), SHOW_ENVIRONMENT).catch(() => '') : ''
  const byPid = new Map([...fresh.matchAll(ROW)].map(([line, pid]) => [pid, line]))
  longLines = new Map(
    listed.flatMap((match) => {
      const line = longLines.get(keyOf(match)) ?? byPid.get(match[1])
      return line ? [[keyOf(match), line]] : []
    }),
  )
  const rows = parsePs(plain, [...longLines.values()].join('\n'))
  forgetEnded(rows)
  return rows
}

async function ps(...args: string[]): Promise<string> {
  const options = { env: LOCALE, maxBuffer: Number.POSITIVE_INFINITY }
  return (await promisify(execFile)(PS, [...COLUMNS, ...args], options)).stdout
}

/**
 * `ps` prints the variables after the arguments with only a space between, so both listings are needed to separate
 * them.
 */
export function parsePs(plain: string, withEnvironment: string): ProcessRow[] {
  const longCommands = new Map([...withEnvironment.matchAll(ROW)].map((match) => [match[1], match[6] ?? '']))
  return [...plain.matchAll(ROW)].flatMap(([, pid, parent, group, state = '', started, command = '']) => {
    if (state.startsWith('Z')) return []
    const long = longCommands.get(pid) ?? ''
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
