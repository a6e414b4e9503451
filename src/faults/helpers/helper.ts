import { formatValue } from '../../base/format.ts'
import { poll } from '../../base/poll.ts'
import { inject } from '../../core/inject.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { FaultOptions, Helper } from '../../core/types.ts'
import { WaitAborted } from '../../core/wait-aborted.ts'
import { noteEndedByTest } from '../../process/ended-by-test.ts'
import type { OwnedProcess } from '../../process/reaper.ts'
import { sendSignal } from '../../process/signal.ts'
import { crashOnNextWrite, failNextStart } from '../intercept/armed.ts'
import { connectionFaults } from '../intercept/connections.ts'
import type { HelperWatcher } from './watcher.ts'

const SIGNALS = {
  kill: ['SIGKILL'],
  // A frozen process handles SIGTERM only once it runs again.
  stop: ['SIGTERM', 'SIGCONT'],
  freeze: ['SIGSTOP'],
  thaw: ['SIGCONT'],
} as const

type Kind = keyof typeof SIGNALS

export function createHelper(
  troupe: TroupeInternals,
  watcher: HelperWatcher,
  name: string,
  command: string | RegExp,
): Helper {
  const fault = (kind: Kind) => (options?: FaultOptions) =>
    inject(troupe, { call: `${name}.${kind}()` }, options, () => signalHelper(troupe, watcher, name, command, kind))
  const signals = { name, kill: fault('kill'), stop: fault('stop'), freeze: fault('freeze'), thaw: fault('thaw') }
  return {
    ...signals,
    ...connectionFaults(troupe, name),
    failNextStart: (options) => failNextStart(troupe, name, options),
    crashOnNextWrite: (file, options) => crashOnNextWrite(troupe, signals, file, options),
  }
}

/** The processes of the MCP server with that name or, if there is none, those with a matching command line. */
export function findHelper(running: readonly OwnedProcess[], wanted: string | RegExp): OwnedProcess[] {
  const server = running.filter(({ mcpServer }) => mcpServer === wanted)
  const hasCommand = ({ command }: OwnedProcess): boolean =>
    typeof wanted === 'string' ? command.includes(wanted) : command.search(wanted) !== -1
  return server.length > 0 ? server : running.filter(hasCommand)
}

/** An MCP server's wrapper, such as npx, ends with the process that it runs. */
function withWrappers(running: readonly OwnedProcess[], pids: readonly number[]): number[] {
  const servers = running.flatMap(({ pid, mcpServer }) => (pids.includes(pid) && mcpServer) || [])
  return [...pids, ...running.flatMap(({ pid, mcpServer = '' }) => (servers.includes(mcpServer) ? pid : []))]
}

function signalHelper(
  troupe: TroupeInternals,
  watcher: HelperWatcher,
  name: string,
  command: string | RegExp,
  kind: Kind,
): Promise<void> {
  const { reaper } = troupe.sandbox
  let running: OwnedProcess[] = []
  return troupe.wait(
    {
      kind: 'work',
      headline: () => `Could not ${kind} ${name}`,
      evidence: () => [['Helper processes', running.map(({ pid, command }) => `${pid} ${command}`)]],
    },
    async (signal) => {
      const ends = kind === 'kill' || kind === 'stop'
      if (!ends && process.platform === 'win32')
        throw new Error(`${kind}() needs SIGSTOP and SIGCONT, which Windows does not have.`)
      // These two share one reading of the process table.
      const scanned = watcher.scan()
      running = await reaper.strays()
      await scanned
      signal.throwIfAborted()
      const pids = findHelper(running, command).map(({ pid }) => pid)
      if (pids.length === 0)
        throw new WaitAborted(`No process of this troupe has ${formatValue(command)} in its command.`)
      if (ends) noteEndedByTest(troupe.sandbox.home, withWrappers(running, pids))
      troupe.timeline.emit(name, { type: 'fault', kind, pids })
      for (const pid of pids) for (const each of SIGNALS[kind]) sendSignal(pid, each)
      if (!ends) return
      const haveEnded = async (): Promise<boolean> => {
        running = await reaper.strays()
        return !running.some(({ pid }) => pids.includes(pid))
      }
      // The system tells only a parent when a process ends, so the end of these has to be looked for.
      await poll(haveEnded, { maxPauseMs: 50, signal })
      signal.throwIfAborted()
      await watcher.settle()
    },
  )
}
