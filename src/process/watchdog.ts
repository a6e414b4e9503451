import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import type { Socket } from 'node:net'
import { parse } from 'node:path'
import { ownFile } from '../base/own-file.ts'
import { describeExit } from './exit.ts'
import type { OwnershipFact } from './ownership.ts'
import { startSpanOf } from './table.ts'

// A shell waits on the pipe, and only starts Node if there is something to clean up. That saves a process start
// per troupe.
const WAIT_SCRIPT = 'set -f; while read -r line; do [ "$line" = done ] && exit; all="$all $line"; done; exec "$@" $all'
const CONSEQUENCE = "so this troupe's processes and scratch home would outlive a killed test."
const windows = process.platform === 'win32'

export interface Watchdog {
  /** The time at which it started, or a little earlier, in the unit of `ProcessRow.start`. */
  since: number
  /** Resolves with an error if the watchdog ends before `dismiss()` is called. */
  lost: Promise<Error>
  send(fact: OwnershipFact): void
  /** Ends the watchdog without a clean-up. Call it when the troupe has cleaned up by itself. */
  dismiss(): Promise<void>
}

export interface WatchdogOptions {
  keepHome: boolean
  /** The shell that waits on the pipe. If it does not exist, Node waits. */
  shell?: string
  main?: string
}

/** Starts a process that reaps the troupe, and removes its home, if our end of its pipe closes before `dismiss()`. */
export async function startWatchdog(home: string, options: WatchdogOptions): Promise<Watchdog> {
  const { keepHome, shell = '/bin/sh', main = ownFile('./watchdog-main', import.meta.url) } = options
  if (!existsSync(main))
    throw new Error(
      `The watchdog is missing from ${main}, ${CONSEQUENCE}\nReinstall agent-troupe, and do not bundle it.`,
    )
  const node = [process.execPath, main, home, keepHome ? 'keep' : 'remove']
  const [command, ...args] =
    !windows && existsSync(shell) ? [shell, '-c', WAIT_SCRIPT, 'troupe-watchdog', ...node] : node
  const { LD_LIBRARY_PATH, TROUPE_NO_PROC } = process.env
  const before = Date.now()
  // Detached, so that a Ctrl-C which ends this process does not reach it. It reports its own failures on our stderr.
  const child = spawn(command as string, args, {
    cwd: parse(home).root,
    detached: true,
    env: windows ? { ...process.env, NODE_OPTIONS: '' } : { LD_LIBRARY_PATH, TROUPE_NO_PROC },
    stdio: ['pipe', 'ignore', 'inherit'],
    windowsHide: true,
  })
  if (child.pid === undefined) {
    const [cause] = (await once(child, 'error')) as [Error]
    throw new Error(`The watchdog could not start (${cause.message}), ${CONSEQUENCE}`, { cause })
  }

  let dismissed = false
  const lost = Promise.withResolvers<Error>()
  const ended = once(child, 'exit').then(([code, signal]) => {
    if (!dismissed)
      lost.resolve(new Error(`The watchdog (${command}) ${describeExit({ code, signal })}, ${CONSEQUENCE}`))
  })
  const pipe = child.stdin as Socket
  pipe.on('error', () => {})
  pipe.unref()
  child.unref()
  return {
    since: startSpanOf(child.pid, before).earliest,
    lost: lost.promise,
    // The agent's name is left out, because it could contain a space, at which the shell would split the line.
    send: (fact) => void pipe.write(`${JSON.stringify({ ...fact, agent: undefined })}\n`),
    dismiss() {
      dismissed = true
      child.ref()
      pipe.end('done\n')
      return ended
    },
  }
}
