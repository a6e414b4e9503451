import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import type { Socket } from 'node:net'
import { parse } from 'node:path'
import { ownFile } from './own-file.ts'
import type { Fact } from './ownership.ts'
import { startSpanOf } from './table.ts'

// A shell does the waiting, so that a Node process is paid for only when there is something to clean up.
const WAIT = 'set -f; while read -r line; do [ "$line" = done ] && exit; all="$all $line"; done; exec "$@" $all'
const RISK = "so this troupe's processes and scratch home would outlive a killed test."
const windows = process.platform === 'win32'

export interface Watchdog {
  /** No later than its own start, on the clock of the process table. */
  since: number
  /** Resolves if it ends before it is dismissed. */
  lost: Promise<Error>
  tell(fact: Fact): void
  /** The owner has cleaned up by itself. */
  dismiss(): Promise<void>
}

export interface WatchdogOptions {
  keepHome: boolean
  /** Where there is none, Node does the waiting. */
  shell?: string
  main?: string
}

/** Starts a process that reaps the troupe, and removes its home, if our end of its pipe closes without a word. */
export async function startWatchdog(home: string, options: WatchdogOptions): Promise<Watchdog> {
  const { keepHome, shell = '/bin/sh', main = ownFile('./watchdog-main', import.meta.url) } = options
  if (!existsSync(main))
    throw new Error(`The watchdog is missing from ${main}, ${RISK}\nReinstall agent-troupe, and do not bundle it.`)
  const node = [process.execPath, main, home, keepHome ? 'keep' : 'remove']
  const [command, ...args] = !windows && existsSync(shell) ? [shell, '-c', WAIT, 'troupe-watchdog', ...node] : node
  const before = Date.now()
  // Detached, so that the Ctrl-C which ends the owner does not reach it. Its own failure goes to the owner's stderr.
  const child = spawn(command as string, args, {
    cwd: parse(home).root,
    detached: true,
    env: windows ? { ...process.env, NODE_OPTIONS: '' } : { LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    stdio: ['pipe', 'ignore', 'inherit'],
    windowsHide: true,
  })
  if (child.pid === undefined) {
    const [cause] = (await once(child, 'error')) as [Error]
    throw new Error(`The watchdog could not start (${cause.message}), ${RISK}`, { cause })
  }

  let dismissed = false
  const lost = Promise.withResolvers<Error>()
  const ended = once(child, 'exit').then(([code, signal]) => {
    const how = signal ? `died of ${signal}` : `exited with code ${code}`
    if (!dismissed) lost.resolve(new Error(`The watchdog (${command}) ${how}, ${RISK}`))
  })
  const pipe = child.stdin as Socket
  pipe.on('error', () => {})
  pipe.unref()
  child.unref()
  return {
    since: startSpanOf(child.pid, before).earliest,
    lost: lost.promise,
    // Without the agent's name, a fact has no space at which the shell would split it.
    tell: (fact) => void pipe.write(`${JSON.stringify({ ...fact, agent: undefined })}\n`),
    dismiss() {
      dismissed = true
      child.ref()
      pipe.end('done\n')
      return ended
    },
  }
}
