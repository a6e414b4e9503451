import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isOn } from '../../base/switches.ts'
import { messageOf } from '../../base/values.ts'
import { vitestTestFile } from '../../base/vitest-internals.ts'
import type { Exit } from '../../process/exit.ts'
import { AGENT_MARKER, HOME_MARKER, type Reaper } from '../../process/reaper.ts'
import { hasProc } from '../../process/table.ts'
import { isInside } from '../files.ts'
import { CellLink, type WardedProcess } from './cell-link.ts'
import type { Guests } from './guests.ts'
import { namedInTmp } from './named-paths.ts'
import type { CellRules, InForce, Program, ProgramLaunch, Report, Ruling } from './protocol.ts'
import { findSeatbeltFault, seatbeltPrefix } from './seatbelt.ts'
import { type CellListener, connectWarden, endWarden } from './warden-link.ts'

const hasWarden = hasProc && ['x64', 'arm64'].includes(process.arch)
const PRIVATE_FOLDERS = { '/tmp': '.tmp', '/dev/shm': '.shm' }

export interface ConfineOptions {
  /** The folders besides the scratch home that can be written. */
  writable: readonly string[]
  /** A program with one of these names only runs if the observer agrees. */
  guardedPrograms: readonly string[]
  /** Folders of the machine that look empty, where there is a mount namespace. */
  hidden?: readonly string[]
}

/** The troupe that has the scratch home at the moment. */
export interface Observer {
  ruleOn(launch: ProgramLaunch): Ruling
  onWardenLost(error: Error): void
}

/** How to start a program. With neither member, nothing confines it. */
export interface ConfinedStart {
  /** Has the warden start it, with pipes or in the terminal that has this path. */
  launch?(terminal?: string): Promise<WardedProcess>
  /** What goes before its command line. */
  prefix?: readonly [string, ...string[]]
}

const byHome = new Map<string, Confinement>()
const inUse = new Set<Confinement>()
let seatbeltFault: Promise<string | undefined> | undefined

/** Every process of a troupe starts through this. The program's variables name its scratch home and its agent. */
export async function confine(program: Program, { online }: { online?: boolean } = {}): Promise<ConfinedStart> {
  return byHome.get(program.env[HOME_MARKER] as string)?.prepare(program, online) ?? {}
}

/** Nothing, with `confine: false`. */
export async function inForceIn(home: string): Promise<InForce | undefined> {
  return byHome.get(home)?.inForce()
}

/** What keeps the processes of one scratch home from writing outside it, and from reaching other machines. */
export class Confinement {
  observer?: Observer
  readonly #home: string
  readonly #reaper: Reaper
  readonly #options: ConfineOptions
  readonly #writable = new Set<string>()
  readonly #named = new Set<string>()
  readonly #exits = new Map<number, Exit | undefined>()
  readonly #listeners = new Set<(report: Report) => void>()
  readonly #cellListener: CellListener = {
    onReport: (report) => this.#onReport(report),
    ruleOn: (launch) => this.observer?.ruleOn(launch) ?? 'refuse',
    onWardenLost: (error) => this.observer?.onWardenLost(error),
  }
  #rules?: CellRules
  #cell?: CellLink
  #guests?: Guests
  #showing?: Promise<void>
  #opened?: Promise<InForce>

  constructor(home: string, reaper: Reaper, options: ConfineOptions) {
    this.#home = home
    this.#reaper = reaper
    this.#options = options
    for (const folder of [home, ...options.writable]) this.allowWrites(folder)
    byHome.set(home, this)
    inUse.add(this)
    // It starts while the troupe gets ready for its first process.
    if (hasWarden) connectWarden().catch(() => {})
  }

  /** Call it before the first process starts, which fixes the rules. */
  allowWrites(folder: string): void {
    this.#writable.add(realpathSync(folder))
  }

  /** Makes the paths that a value names visible in the private /tmp. Returns a promise while any is not visible yet. */
  show(value: unknown): Promise<void> | undefined {
    const names = hasWarden ? namedInTmp(value).filter((name) => !this.#named.has(name)) : []
    for (const name of names) this.#named.add(name)
    this.#guests?.supervisor.show(names)
    if (names.length > 0 && this.#cell) {
      // If a path cannot be shown, the program that misses it says so.
      const showing = this.#cell.show(names).catch(() => {})
      this.#showing = showing
      void showing.then(() => {
        if (this.#showing === showing) this.#showing = undefined
      })
    }
    return this.#showing
  }

  /** Calls the listener for each report, until the returned function is called. */
  subscribe(listener: (report: Report) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** It fixes the rules. */
  inForce(): Promise<InForce> {
    this.#opened ??= hasWarden ? this.#openCell() : trySeatbelt()
    return this.#opened
  }

  async prepare(program: Program, online?: boolean): Promise<ConfinedStart> {
    const { files } = await this.inForce()
    if (files === 'Seatbelt') return { prefix: seatbeltPrefix({ writable: [...this.#writable], online }) }
    const cell = this.#cell
    if (!cell) return {}
    await this.show(program)
    const agent = program.env[AGENT_MARKER] as string
    return { launch: (terminal) => cell.launch({ ...program, agent, online, terminal }) }
  }

  /** What a running process puts before its next command line to be confined, if it is not already. */
  async entryPrefix(pid: number, program: Program): Promise<string[]> {
    const { files } = await this.inForce()
    if (files === 'Seatbelt') return seatbeltPrefix({ writable: [...this.#writable] })
    if (!files || !this.#rules) return []
    const [{ Guests }] = await Promise.all([import('./guests.ts'), this.show(program)])
    // This throws if the troupe has been closed in the meantime.
    const inForce = await this.inForce()
    this.#guests ??= new Guests(this.#rules, inForce, this.#cellListener)
    this.#guests.supervisor.show(this.#named)
    return this.#guests.admit(pid, program)
  }

  /** Resolves when the listeners have heard of all that has happened so far. */
  async flush(): Promise<void> {
    await Promise.all([this.#cell?.flush(), this.#guests?.flush()])
  }

  /** How a confined process that has ended did so, if the warden could see that. */
  async exitOf(pid: number): Promise<Exit | undefined> {
    if (this.#exits.has(pid) && !this.#exits.get(pid)) await this.flush()
    return this.#exits.get(pid)
  }

  /** Call it when the reaper has done its work. It kills whatever that did not find. */
  async close(): Promise<void> {
    const opened = this.#opened
    // A launch that comes late has to fail, and not to run unconfined, so the entry stays for as long as the home does.
    this.#opened = Promise.reject(new Error('The troupe was closed first.'))
    this.#opened.catch(() => {})
    for (const home of byHome.keys()) if (!existsSync(home)) byHome.delete(home)
    await opened?.catch(() => {})
    await this.#cell?.close()
    this.#guests?.close()
    inUse.delete(this)
    // Under Vitest, the file's next test needs it, and it ends with the file's process.
    if (inUse.size === 0 && !vitestTestFile()) await endWarden()
  }

  async #openCell(): Promise<InForce> {
    const warden = await connectWarden().catch(messageOf)
    if (typeof warden === 'string') return { obstacles: [warden] }
    const cell = new CellLink(warden, this.#cellListener)
    this.#rules = {
      home: this.#home,
      writable: [...this.#writable].sort(),
      standIns: this.#makeStandIns(),
      mayMount: !isOn('TROUPE_NO_NAMESPACES'),
      guardedPrograms: this.#options.guardedPrograms,
    }
    const inForce = await cell.open(this.#rules)
    this.#cell = cell
    if (this.#named.size > 0) await cell.show([...this.#named])
    return inForce
  }

  #makeStandIns(): Record<string, string> {
    const standIns: Record<string, string> = {}
    const hidden = (this.#options.hidden ?? []).filter((path) =>
      statSync(path, { throwIfNoEntry: false })?.isDirectory(),
    )
    const covers = hidden.map((path) => [realpathSync(path), `.hidden-${basename(path)}`] as const)
    for (const [path, name] of [...Object.entries(PRIVATE_FOLDERS), ...covers]) {
      if (!existsSync(path) || realpathSync(path) !== path) continue
      if ([...this.#writable].some((folder) => isInside(folder, path))) continue
      standIns[path] = join(this.#home, '.troupe', name)
      mkdirSync(standIns[path], { recursive: true })
    }
    return standIns
  }

  #onReport(report: Report): void {
    if (report.type === 'process') this.#reaper.adopt(report)
    if (report.type === 'process' || report.type === 'exit')
      this.#exits.set(report.pid, report.type === 'exit' ? report.exit : undefined)
    for (const listener of this.#listeners) listener(report)
  }
}

async function trySeatbelt(): Promise<InForce> {
  if (process.platform === 'linux' && !hasProc) return { obstacles: ['there is no /proc'] }
  if (process.platform !== 'darwin')
    return { obstacles: [`a way to confine processes on ${process.platform} ${process.arch}`] }
  seatbeltFault ??= findSeatbeltFault()
  const fault = await seatbeltFault
  return fault ? { obstacles: [`Seatbelt: ${fault}`] } : { files: 'Seatbelt', network: 'Seatbelt', obstacles: [] }
}
