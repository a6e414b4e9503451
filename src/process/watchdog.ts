import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import type { Socket } from 'node:net'
import { parse } from 'node:path'
import { ownFile } from './own-file.ts'
import type { Known } from './reaper.ts'

// A shell does the waiting, so that a Node process is paid for only when there is something to clean up.
const WAIT = 'while read -r line; do [ "$line" = done ] && exit; all="$all $line"; done; exec "$@" $all'

export interface Watchdog {
  tell(known: Known): void
  /** The owner has cleaned up by itself. */
  dismiss(): Promise<void>
}

/** Starts a process that reaps the troupe, and removes its home, if our end of its pipe closes without a word. */
export function startWatchdog(home: string, keepHome: boolean): Watchdog {
  const node = [process.execPath, ownFile('./watchdog-main', import.meta.url), home, keepHome ? 'keep' : 'remove']
  const [command, ...args] = existsSync('/bin/sh') ? ['/bin/sh', '-c', WAIT, 'troupe-watchdog', ...node] : node
  // Detached, so that the Ctrl-C which ends the owner does not reach it.
  const child = spawn(command as string, args, {
    cwd: parse(home).root,
    detached: true,
    env: process.platform === 'win32' ? process.env : {},
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  })
  const ended = new Promise<void>((resolve) => child.once('exit', () => resolve()).once('error', () => resolve()))
  const pipe = child.stdin as Socket
  pipe.on('error', () => {})
  pipe.unref()
  child.unref()
  return {
    tell: ({ pid, start }) => void pipe.write(`${pid}:${start}\n`),
    dismiss() {
      child.ref()
      pipe.end('done\n')
      return ended
    },
  }
}
