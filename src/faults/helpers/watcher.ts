// From the module and not the globals, which a test's fake timers replace.
import { clearInterval, setInterval } from 'node:timers'
import { now } from '../../base/clock.ts'
import { poll } from '../../base/poll.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import { wasEndedByTest } from '../../process/ended-by-test.ts'
import type { Exit } from '../../process/exit.ts'
import type { OwnedProcess } from '../../process/reaper.ts'
import type { ProcessRow } from '../../process/row.ts'
import { ageOf, readTable } from '../../process/table.ts'
import { untilWaiting } from '../../process/until-waiting.ts'
import { isInside } from '../../sandbox/files.ts'
import { runsOnNode } from '../intercept/checks.ts'
import { helperOf, type Report } from '../intercept/inside/protocol.ts'
import { interceptionOf } from '../intercept/interception.ts'
import { describeCrash, type HelperProcess } from './crash.ts'
import { Lanes } from './lanes.ts'
import { Launches } from './launches.ts'
import { LogFiles } from './log-files.ts'

const SCAN_EVERY_MS = 200
// A parent whose event loop is blocked for longer than this leaves the exit status unknown.
const REPORT_MS = 2000
const STDERR_LINES = 100
const ESTIMATE = { isEstimate: true } as const

/**
 * Puts the starts, output and exits of the named helpers on the timeline, and their crashes as errors. Node processes
 * that have our preload report these exactly, and so does the warden for starts and exits. The process table and log
 * files show the rest, a little late.
 */
export class HelperWatcher {
  readonly #troupe: TroupeInternals
  readonly #lanes: Lanes
  readonly #logs = new LogFiles()
  /** By pid: the processes whose start is on the timeline, and whose exit is not. */
  readonly #running = new Map<number, HelperProcess>()
  readonly #ended = new Set<number>()
  /** The names of the servers in `mcpServers`. Their relays report their crashes. */
  readonly #servers = new Set<string | undefined>()
  #launches?: Launches
  #timer?: NodeJS.Timeout
  #scans = 0
  #isClosed = false

  constructor(troupe: TroupeInternals) {
    this.#troupe = troupe
    this.#lanes = new Lanes(troupe)
  }

  /** Call it when a helper has been named. */
  start(): void {
    if (this.#troupe.signal.aborted) return
    if (!this.#timer) interceptionOf(this.#troupe).subscribe((report) => this.#take(report))
    this.#launches ??= new Launches(this.#troupe, (pid, exit) => this.#takeExit(pid, exit))
    this.#timer ??= setInterval(() => this.#scans === 0 && this.scan(), SCAN_EVERY_MS).unref()
    void this.scan()
  }

  /** Brings the timeline up to date. It ignores a table that cannot be read, which the clean-up reports. */
  async scan(): Promise<void> {
    if (!this.#timer || this.#isClosed) return
    const known = [...this.#running.values()]
    this.#scans++
    // These two share one reading of the process table.
    await Promise.all([this.#troupe.sandbox.reaper.strays(), readTable()])
      .then(([strays, table]) => this.#update(strays, new Map(table.map((row) => [row.pid, row])), known))
      .catch(() => {})
    this.#scans--
  }

  /** Scans, and waits for the exit status of each process that has gone. */
  async settle(): Promise<void> {
    const gone = (): HelperProcess[] => [...this.#running.values()].filter(({ isGone }) => isGone)
    await poll(() => this.scan().then(() => gone().length === 0), { limitMs: REPORT_MS })
    for (const process of gone()) this.#exited(process)
  }

  /** Lets the helpers finish acting on their input, so that a crash which is under way is seen. */
  async finishLastInput(): Promise<void> {
    if (!this.#timer) return
    await this.#troupe.sandbox.confinement?.flush()
    await this.scan()
    if (this.#running.size === 0) return
    await Promise.all([...this.#running.keys()].map((pid) => untilWaiting(pid)))
    await this.settle()
  }

  /** The agents have stopped, which may crash a helper too. The clean-up ends the helpers next. */
  async close(): Promise<void> {
    await this.finishLastInput()
    clearInterval(this.#timer)
    this.#launches?.close()
    this.#isClosed = true
    for (const process of this.#running.values()) process.wasSignalled = true
  }

  /** `known` has the processes that ran before the scan began. Only for those does their absence mean an exit. */
  async #update(strays: OwnedProcess[], rows: Map<number, ProcessRow>, known: HelperProcess[]): Promise<void> {
    interceptionOf(this.#troupe).readReports()
    for (const stray of strays) {
      const row = rows.get(stray.pid) as ProcessRow
      const launched = this.#launches?.find(stray.pid)
      // A fork has its parent's command line until it runs a program, and a subshell keeps it. Neither is a launch.
      const isFork = rows.get(row.parent)?.command() === stray.command && launched?.command !== stray.command
      if (isFork && !this.#running.has(stray.pid)) continue
      const process = launched
        ? this.#started(stray, launched.time)
        : this.#started(stray, now() - ageOf(row), ESTIMATE)
      if (process && !this.#reportsOutput(process, stray.command)) await this.#followLogs(process, row)
    }
    this.#readLogs()
    for (const process of known.filter(({ pid }) => !rows.has(pid))) {
      const parent = rows.get(process.parent ?? -1)
      process.isGone = true
      const exit = await this.#troupe.sandbox.confinement?.exitOf(process.pid)
      if (exit || !parent || (parent.isFrozen && this.#wasSignalled(process))) this.#exited(process, exit)
    }
  }

  /** One on Node that has only just started is about to. */
  #reportsOutput({ reportsItself, parent }: HelperProcess, command: string): boolean {
    return reportsItself || ((parent !== undefined || this.#troupe.isIntercepted) && runsOnNode(command))
  }

  async #followLogs(process: HelperProcess, row: ProcessRow): Promise<void> {
    const [stderr, stdout] = await Promise.all([row.openFile(2), row.openFile(1)])
    for (const [stream, path] of [
      ['stderr', stderr],
      ['stdout', stdout],
    ] as const)
      if (path?.startsWith('/') && isInside(this.#troupe.sandbox.home, path)) this.#logs.follow(path, process, stream)
  }

  #readLogs(): void {
    for (const { writer, stream, text } of this.#logs.newLines()) this.#output(writer, stream, text, ESTIMATE)
  }

  #take(report: Report): void {
    if ('connection' in report) this.#lanes.noteTraffic(report)
    else if (report.type === 'signalled') this.#mark(report.pid, { wasSignalled: true })
    else if (report.type === 'struck') this.#mark(report.pid, { wasStruck: true })
    else if (report.type === 'start') {
      // An agent's own command line can name the plugin's files too.
      if (!report.isAgent) this.#started(report)
      this.#mark(report.pid, report.parent ? { parent: report.parent } : { reportsItself: true })
    } else this.#takeOwn(report)
  }

  #takeOwn(report: Extract<Report, { type: 'exit' | 'output' }>): void {
    const process = this.#running.get(report.pid)
    if (!process) return
    if (report.type === 'output')
      for (const line of report.text.replace(/\r?\n$/, '').split(/\r?\n/)) this.#output(process, report.stream, line)
    // The clean-up ends all processes at once, which may make one fail. Only its own uncaught error is then its fault.
    else this.#exited(process, { code: report.code, signal: report.signal }, this.#isClosed && !report.threw)
  }

  /** The warden has seen a process end. It may have been too short-lived for any scan. */
  #takeExit(pid: number, exit?: Exit): void {
    interceptionOf(this.#troupe).readReports()
    const launched = this.#launches?.find(pid)
    const process =
      launched && this.#isHelper(launched) ? this.#started(launched, launched.time) : this.#running.get(pid)
    if (process && exit) this.#exited(process, exit)
  }

  #isHelper(found: OwnedProcess): boolean {
    return helperOf(interceptionOf(this.#troupe).instructions, found) !== undefined && !this.#isAgent(found.pid)
  }

  #isAgent(pid: number): boolean {
    return this.#troupe.timeline.events.some((event) => event.type === 'process.start' && event.pid === pid)
  }

  #wasSignalled({ pid, wasSignalled }: HelperProcess): boolean {
    return wasSignalled || wasEndedByTest(this.#troupe.sandbox.home, pid)
  }

  #mark(pid: number, facts: Partial<HelperProcess>): void {
    Object.assign(this.#running.get(pid) ?? {}, facts)
  }

  #started(found: OwnedProcess, time?: number, estimate?: typeof ESTIMATE): HelperProcess | undefined {
    const { pid, command, agent: by, mcpServer } = found
    const { instructions, processes } = interceptionOf(this.#troupe)
    this.#servers.add(mcpServer)
    const helper = helperOf(instructions, found)
    if (!helper || this.#running.has(pid) || this.#ended.has(pid)) return this.#running.get(pid)
    const reportsItself = this.#troupe.isIntercepted && processes.some((each) => each.pid === pid)
    const process: HelperProcess = { name: helper, pid, by, reportsItself, stderr: [] }
    this.#running.set(pid, process)
    const { timeline } = this.#troupe
    timeline.note(
      { type: 'helper.start', agent: helper, pid, command, by, ...estimate },
      time && Math.max(timeline.started, time),
    )
    return process
  }

  #output(process: HelperProcess, stream: 'stdout' | 'stderr', text: string, estimate?: typeof ESTIMATE): void {
    if (stream === 'stderr' && process.stderr.push(text) > STDERR_LINES) process.stderr.shift()
    this.#lanes.note({ type: 'helper.output', agent: process.name, stream, text, ...estimate })
  }

  #exited(process: HelperProcess, exit?: Exit, isExcused = false): void {
    const { name: helper, pid } = process
    if (!this.#running.delete(pid)) return
    this.#ended.add(pid)
    this.#readLogs()
    const { timeline } = this.#troupe
    const { helpers } = interceptionOf(this.#troupe).instructions
    const isServer = helpers.some(({ name, command }) => name === helper && this.#servers.has(command as string))
    process.wasSignalled = this.#wasSignalled(process)
    const text = isExcused || isServer || this.#isAgent(pid) ? undefined : describeCrash(this.#troupe, process, exit)
    timeline.note({
      type: 'helper.exit',
      agent: helper,
      pid,
      ...(exit ?? ESTIMATE),
      ...(text ? { isCrash: true } : {}),
    })
    if (text) timeline.emit(helper, { type: 'error', source: 'helper', text })
  }
}
