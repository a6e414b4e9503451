import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
// From the modules and not the globals, which a test's fake timers replace.
import { clearInterval, setInterval } from 'node:timers'
import { setTimeout } from 'node:timers/promises'
import { writeAtomically } from '../../base/files.ts'
import { formatValue } from '../../base/format.ts'
import { parseJsonLine, readNewLines } from '../../base/json-lines.ts'
import { ownFile } from '../../base/own-file.ts'
import type { Preload } from '../../base/preload.ts'
import type { TroupeInternals } from '../../core/internals.ts'
import type { Intercept } from '../../core/types.ts'
import {
  INSTRUCTIONS_FILE,
  INSTRUCTIONS_LIFE_MS,
  type Instructions,
  REPORTS_FILE,
  type Report,
  toPattern,
} from './inside/protocol.ts'

const INSTALL = ownFile('./inside/install', import.meta.url)
const POLL_MS = 10
const INTERCEPTS: readonly Intercept[] = ['helpers', 'connections', 'files', 'clock']

export type ReportOf<T extends Report['type']> = Extract<Report, { type: T }>

const interceptions = new WeakMap<TroupeInternals, Interception>()

export function interceptionOf(troupe: TroupeInternals): Interception {
  const interception = interceptions.get(troupe) ?? new Interception(troupe)
  interceptions.set(troupe, interception)
  return interception
}

/** The troupe's end of what it intercepts in its agents' processes. It touches nothing until it is enabled or a helper is named. */
class Interception {
  readonly dir: string
  readonly instructions: Instructions
  /** Each process that has loaded our code, also one that has ended since. */
  readonly processes: ReportOf<'start'>[] = []
  /** The open connections between such processes. */
  readonly connections = new Map<string, ReportOf<'open'>>()
  readonly #troupe: TroupeInternals
  readonly #listeners = new Set<(report: Report) => void>()
  #reports?: number
  #poll?: NodeJS.Timeout
  #offset = 0
  #isReading = false
  #lastId = 0

  constructor(troupe: TroupeInternals) {
    const { home } = troupe.sandbox
    this.#troupe = troupe
    // No agent's name starts with a dot.
    this.dir = join(home, '.troupe', '.intercept')
    const faults = { failedStarts: [], crashes: [], links: [], cuts: [], jumps: [] }
    this.instructions = { home, driver: process.pid, intercepts: [], helpers: [], ...faults }
  }

  get isOn(): boolean {
    return this.instructions.intercepts.length > 0
  }

  enable(intercepts: readonly Intercept[], hasSpawned: boolean): void {
    if (intercepts.length === 0 || !intercepts.every((name) => INTERCEPTS.includes(name))) {
      const choices = INTERCEPTS.map(formatValue).join(', ')
      throw new TypeError(`intercept() takes one or more of ${choices}, got ${formatValue(intercepts)}.`)
    }
    if (hasSpawned) throw new Error('intercept() changes how processes start, so call it before troupe.spawn().')
    this.#troupe.signal.throwIfAborted()
    this.#open()
    this.instructions.intercepts = [...new Set([...this.instructions.intercepts, ...intercepts])]
    this.#writeInstructions()
  }

  /** Throws unless the test has asked for this. Any intercept includes `helpers`. */
  need(intercept: Intercept, call: string): void {
    if (intercept === 'helpers' ? this.isOn : this.instructions.intercepts.includes(intercept)) return
    throw new Error(`${call} needs troupe.intercept('${intercept}'), before the agents are spawned.`)
  }

  preloadsFor(agent: string): Preload[] {
    const settings = { dir: this.dir, agent }
    return this.#reports !== undefined
      ? [{ name: `intercept-${agent}`, module: INSTALL, settings, runsOnBun: true }]
      : []
  }

  nameHelper(name: string, command: string | RegExp): void {
    this.instructions.helpers = [
      ...this.instructions.helpers.filter((each) => each.name !== name),
      { name, command: toPattern(command) },
    ]
    if (this.#troupe.signal.aborted) return
    this.#open()
    this.#writeInstructions()
  }

  nextId(): number {
    return ++this.#lastId
  }

  /** Hands the instructions to the processes, and resolves when none can still be using the earlier ones. */
  async publish(): Promise<void> {
    this.#troupe.signal.throwIfAborted()
    this.#writeInstructions()
    // A timer can fire up to a millisecond early.
    await setTimeout(INSTRUCTIONS_LIFE_MS + 2)
  }

  subscribe(listener: (report: Report) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Takes in all that the processes have reported by now. */
  readReports(): void {
    if (this.#reports === undefined || this.#isReading) return
    this.#isReading = true
    try {
      const { lines, next } = readNewLines(this.#reports, this.#offset)
      this.#offset = next
      for (const report of lines.map(parseJsonLine<Report>)) if (report) this.#take(report)
    } finally {
      this.#isReading = false
    }
  }

  #take(report: Report): void {
    if (report.type === 'start' && !report.parent) this.processes.push(report)
    if (report.type === 'open') this.connections.set(report.connection, report)
    for (const listener of this.#listeners) listener(report)
    if (report.type === 'close') this.connections.delete(report.connection)
  }

  #open(): void {
    if (this.#reports !== undefined) return
    const { timeline, sandbox } = this.#troupe
    mkdirSync(this.dir, { recursive: true })
    appendFileSync(join(this.dir, REPORTS_FILE), '')
    this.#reports = openSync(join(this.dir, REPORTS_FILE), 'r')
    // A home that is reused has the reports of earlier tests.
    this.#offset = fstatSync(this.#reports).size
    // A report is written before its effects can be seen, so this puts it before them on the timeline.
    timeline.beforeEach = () => this.readReports()
    this.#poll = setInterval(() => this.readReports(), POLL_MS).unref()
    sandbox.defer(async () => this.#close(), { allowsReuse: true })
  }

  #close(): void {
    if (this.#reports === undefined) return
    clearInterval(this.#poll)
    this.readReports()
    closeSync(this.#reports)
    this.#reports = undefined
  }

  #writeInstructions(): void {
    writeAtomically(join(this.dir, INSTRUCTIONS_FILE), JSON.stringify(this.instructions))
  }
}
