// Without /proc, only `lsof` tells a process's working directory and files. It is slow, and on macOS every app and
// service is a daemon that could be ours. So each process is asked about once, and those of one scan in one call.
import { execFile } from 'node:child_process'
import type { ProcessRow } from './row.ts'

type Id = Pick<ProcessRow, 'pid' | 'start'>
/** Paths by their descriptor: `cwd`, `1` or `2`. */
type OpenFiles = Partial<Record<string, string>>

// With this locale, accented letters in paths are not escaped.
const ENV = {
  LC_CTYPE: process.platform === 'darwin' ? 'UTF-8' : 'C.UTF-8',
  PATH: '/usr/sbin:/usr/bin:/usr/local/sbin',
}

const known = new Map<string, Promise<OpenFiles>>()
let nextCall: { pids: number[]; result: Promise<Map<number, OpenFiles>> } | undefined

export function openFilesOf(id: Id): Promise<OpenFiles> {
  const files = known.get(keyOf(id)) ?? ask(id.pid)
  known.set(keyOf(id), files)
  return files
}

export function forgetEnded(running: readonly Id[]): void {
  const keys = new Set(running.map(keyOf))
  for (const key of known.keys()) if (!keys.has(key)) known.delete(key)
}

function keyOf({ pid, start }: Id): string {
  return `${pid} ${start}`
}

async function ask(pid: number): Promise<OpenFiles> {
  if (!nextCall) {
    const pids: number[] = []
    const result = Promise.resolve().then(() => {
      nextCall = undefined
      return lsof(pids)
    })
    nextCall = { pids, result }
  }
  nextCall.pids.push(pid)
  return (await nextCall.result).get(pid) ?? {}
}

async function lsof(pids: readonly number[]): Promise<Map<number, OpenFiles>> {
  const args = ['-w', '-n', '-P', '-a', '-p', pids.join(), '-d', 'cwd,1,2', '-Ffn']
  // It exits with code 1 if one of the processes has ended, and still lists the others.
  const listing = await new Promise<string>((resolve) => execFile('lsof', args, { env: ENV }, (_, out) => resolve(out)))
  const filesIn = (section: string): OpenFiles =>
    Object.fromEntries([...section.matchAll(/^f(\w+)\nn(.*)$/gm)].map(([, descriptor, path]) => [descriptor, path]))
  return new Map(listing.split(/^p/m).map((section) => [Number.parseInt(section, 10), filesIn(section)]))
}
