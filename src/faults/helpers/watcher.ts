import { readlinkSync } from 'node:fs'
import { now } from '../../base/clock.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { HelperNote } from '../../events/helper-notes.ts'
import type { OwnedProcess } from '../../process/reaper.ts'
import { isInside } from '../../sandbox/files.ts'
import { runsOnNode } from '../intercept/checks.ts'
import { helperOf, type Report } from '../intercept/inside/protocol.ts'
import { interceptionOf } from '../intercept/interception.ts'
import { LogFiles } from './log-files.ts'

// A helper that floods its output or its sockets must not fill the memory.
const NOTE_LIMIT = 20_000
const LIMIT_NOTICE = '[the trace has no more output or traffic of this helper]'
// A scan takes milliseconds, so the end of a call starts one only if the last is older than this.
const SCAN_PAUSE_MS = 100

type Fields = HelperNote extends infer Note ? (Note extends unknown ? Omit<Note, 'agent'> : never) : never

/**
 * Puts on the timeline what the helpers do. The process table shows their starts and exits, and on Linux their log
 * files. Intercepted processes report more, and exactly. These are notes and no events, so no test can depend on them.
 */
export class HelperWatcher {
  readonly #troupe: TroupeInternals
  /** The helper of each process that has had its start noted and not its exit. */
  readonly #running = new Map<number, string>()
  readonly #ended = new Set<number>()
  readonly #counts = new Map<string, number>()
  readonly #logs = new LogFiles()
  #isWatching = false
  #scannedAt = 0

  constructor(troupe: TroupeInternals) {
    this.#troupe = troupe
  }

  /** Call it when a helper has been named. */
  start(): void {
    const { timeline, signal } = this.#troupe
    if (!this.#isWatching) {
      interceptionOf(this.#troupe).subscribe((report) => this.#take(report))
      timeline.subscribeToEntries(({ fact: { type }, time }) => {
        const isCallOver = type === 'tool.result' || type === 'turn.end' || type === 'call.end'
        const isDue = type.startsWith('process.') || (isCallOver && time > this.#scannedAt + SCAN_PAUSE_MS)
        if (isDue && !signal.aborted) void this.scan()
      })
    }
    this.#isWatching = true
    void this.scan()
  }

  /** Brings the timeline up to date. It ignores a table that cannot be read, which the clean-up reports. */
  async scan(): Promise<void> {
    if (!this.#isWatching) return
    const known = [...this.#running.keys()]
    this.#scannedAt = now()
    await this.#troupe.sandbox.reaper
      .strays()
      .then((strays) => this.#update(strays, known))
      .catch(() => {})
  }

  /** `known` has the processes that ran before the scan began. Only for those does their absence mean an exit. */
  #update(strays: readonly OwnedProcess[], known: readonly number[]): void {
    const { sandbox } = this.#troupe
    interceptionOf(this.#troupe).readReports()
    for (const stray of strays) {
      const { pid, command } = stray
      this.#started(stray)
      const helper = this.#running.get(pid)
      if (!helper || this.#reportsOutput(helper, command)) continue
      for (const [stream, fd] of Object.entries({ stderr: 2, stdout: 1 })) {
        const path = openFile(pid, fd)
        if (path?.startsWith('/') && isInside(sandbox.home, path)) this.#logs.follow(path, helper, stream as 'stderr')
      }
    }
    for (const { helper, stream, text } of this.#logs.newLines())
      this.#note(helper, { type: 'helper.output', stream, text })
    for (const pid of known) if (!strays.some((each) => each.pid === pid)) this.#exited({ pid })
  }

  /** Whether the helper reports its own output. One on Node that has only just started is about to. */
  #reportsOutput(helper: string, command: string): boolean {
    const { isOn, processes, instructions } = interceptionOf(this.#troupe)
    return isOn && (runsOnNode(command) || processes.some((each) => helperOf(instructions, each) === helper))
  }

  #take(report: Report): void {
    const { instructions, connections } = interceptionOf(this.#troupe)
    // An agent's own command line can name the plugin's files too.
    if (report.type === 'start') {
      if (!report.isAgent) this.#started(report)
    } else if (report.type === 'exit') this.#exited({ pid: report.pid, code: report.code, signal: report.signal })
    else if (report.type === 'output') {
      const { stream, pid } = report
      for (const text of report.text.replace(/\r?\n$/, '').split(/\r?\n/))
        this.#note(this.#running.get(pid), { type: 'helper.output', stream, text })
    } else if (report.type !== 'struck') {
      const open = connections.get(report.connection)
      if (!open) return
      const [helper, peer] = [helperOf(instructions, open.listener), open.agent]
      if (report.type === 'open') this.#note(helper, { type: 'helper.connect', peer })
      else if (report.type === 'close') this.#note(helper, { type: 'helper.close', peer, lost: report.lost })
      else this.#note(helper, { type: `helper.${report.direction}`, peer, text: report.text, bytes: report.bytes })
    }
  }

  #started(process: OwnedProcess): void {
    const { pid, command, agent: by } = process
    const helper = helperOf(interceptionOf(this.#troupe).instructions, process)
    if (!helper || this.#running.has(pid) || this.#ended.has(pid)) return
    this.#running.set(pid, helper)
    this.#note(helper, { type: 'helper.start', pid, command, by })
  }

  #exited(exit: { pid: number; code?: number | null; signal?: string | null }): void {
    const helper = this.#running.get(exit.pid)
    if (!helper) return
    this.#running.delete(exit.pid)
    this.#ended.add(exit.pid)
    this.#note(helper, { type: 'helper.exit', ...exit })
  }

  #note(helper: string | undefined, fields: Fields): void {
    if (helper === undefined) return
    const { timeline } = this.#troupe
    const count = 'pid' in fields ? 0 : (this.#counts.get(helper) ?? 0) + 1
    if (count > 0) this.#counts.set(helper, count)
    if (count < NOTE_LIMIT) timeline.note({ ...fields, agent: helper })
    else if (count === NOTE_LIMIT)
      timeline.note({ type: 'helper.output', agent: helper, stream: 'stderr', text: LIMIT_NOTICE })
  }
}

/** Only Linux shows which file a process writes to. */
function openFile(pid: number, fd: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/${fd}`)
  } catch {
    return undefined
  }
}
