import { appendFileSync, closeSync, openSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { now } from '../../base/clock.ts'
import type { Redactor } from '../../sandbox/redact.ts'
import { claimFolder, releaseFolder } from './folder.ts'
import { TRACE_FILE, TRACE_FORMAT, TRACE_VERSION, type TraceHeader, type TraceRecord } from './format.ts'

/** Writes each record as it happens, so that a killed run leaves a trace. A full disk costs the trace, not the test. */
export class TraceWriter {
  readonly started = now()
  readonly #redactor: Redactor
  #dir: string
  #fd?: number

  constructor(dir: string, header: Pick<TraceHeader, 'title' | 'file' | 'attempt' | 'described'>, redactor: Redactor) {
    this.#dir = dir
    this.#redactor = redactor
    // The pid comes early in the line, where another run looks for it.
    const first = { format: TRACE_FORMAT, version: TRACE_VERSION, pid: process.pid } as const
    this.#attempt(() => {
      this.#dir = claimFolder(dir, `${this.#serialise({ ...first, ...header, started: Math.round(this.started) })}\n`)
      this.#fd = openSync(this.file, 'a')
    })
  }

  get dir(): string {
    return this.#dir
  }

  get file(): string {
    return join(this.#dir, TRACE_FILE)
  }

  get isOpen(): boolean {
    return this.#fd !== undefined
  }

  /** Returns the length of the line. */
  write(record: TraceRecord | TraceHeader): number {
    const fd = this.#fd
    if (fd === undefined) return 0
    const line = `${this.#serialise(record)}\n`
    this.#attempt(() => appendFileSync(fd, line))
    return line.length
  }

  close({ keep }: { keep: boolean }): void {
    if (this.#fd === undefined) return
    closeSync(this.#fd)
    this.#fd = undefined
    releaseFolder(this.#dir, { keep })
  }

  #serialise(record: TraceRecord | TraceHeader): string {
    try {
      return this.#redactor.json(record)
    } catch {
      // A test's own arguments can hold a circle.
      const flat = Object.entries(record).map(([key, value]) => [
        key,
        typeof value === 'object' && value ? '[not JSON]' : value,
      ])
      return this.#redactor.json(Object.fromEntries(flat))
    }
  }

  #attempt(work: () => void): void {
    try {
      work()
    } catch (error) {
      process.stderr.write(`agent-troupe cannot write a trace in ${dirname(this.dir)}: ${(error as Error).message}\n`)
      this.close({ keep: true })
    }
  }
}
