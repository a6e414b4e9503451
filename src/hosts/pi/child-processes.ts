// Runs inside pi. A child agent takes seconds to boot, and nothing but its process shows that it is on its way.
import type { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'
import { setTimeout } from 'node:timers/promises'
import { flagValue } from '../../base/flags.ts'

/** pi itself, and what pi-subagents runs in the background. Any other child may be a server that never ends. */
const AGENT_PROGRAM =
  /(^|\/)(pi|pi-coding-agent\/dist\/(bundle\/)?cli\.js|(subagent-runner|workflow-script-process)[\w-]*\.c?[jt]s)$/
/** An extension may collect its children's results for a moment before it tells the session. pi-subagents does. */
const REPORT_MS = 1000

const running = new Set<Promise<unknown>>()

export function watchChildAgents(): void {
  subscribe('child_process', (message) => {
    const child = (message as { process: ChildProcess }).process
    child.once('spawn', () => {
      const [program = '', ...args] = child.spawnargs
      const files =
        program === process.execPath || /(^|\/)node$/.test(program)
          ? args.filter((arg) => arg.includes('.'))
          : [program]
      if (!files.some((file) => AGENT_PROGRAM.test(file))) return
      // A worker that stays alive has been redirected to its shim, and the troupe follows its turns itself.
      if (program.includes('/.troupe/.workers/') && flagValue(args, '--mode') === 'rpc') return
      const ended: Promise<unknown> = new Promise((resolve) => child.once('exit', resolve))
        .then(() => setTimeout(REPORT_MS, undefined, { ref: false }))
        .then(() => running.delete(ended))
      running.add(ended)
    })
  })
}

/** Resolves when every child agent has ended, and its parent has had the time to act on that. */
export async function childAgentsEnded(): Promise<void> {
  while (running.size > 0) await Promise.all(running)
}
