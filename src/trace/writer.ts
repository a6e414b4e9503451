import { createHash } from 'node:crypto'
import { appendFileSync, closeSync, mkdirSync, openSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { now } from '../events/timeline.ts'
import { TRACE_FILE, TRACE_FORMAT, TRACE_VERSION, type TraceHeader, type TraceRecord } from './format.ts'
import type { Redactor } from './redact.ts'

/** A folder name for a test, safe on any file system. `id` tells apart tests whose titles come out alike. */
export function traceName(title: string, id: string): string {
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['test']
  return `${words.join('-').slice(0, 60).replace(/-$/, '')}-${createHash('sha256').update(id).digest('hex').slice(0, 6)}`
}

/** Returns whether there was one to remove. */
export function removeTrace(dir: string): boolean {
  let removed = false
  try {
    rmSync(join(dir, TRACE_FILE))
    removed = true
    rmdirSync(dir)
  } catch {
    // There is none, or the user has put something beside it.
  }
  return removed
}

/** Writes each record as it happens, so that a killed run leaves a trace. A full disk costs the trace, not the test. */
export class TraceWriter {
  readonly dir: string
  readonly file: string
  readonly started = now()
  readonly #redactor: Redactor
  #fd?: number

  constructor(dir: string, header: Pick<TraceHeader, 'title' | 'file' | 'described'>, redactor: Redactor) {
    this.dir = dir
    this.file = join(dir, TRACE_FILE)
    this.#redactor = redactor
    this.#attempt(() => {
      mkdirSync(dir, { recursive: true })
      this.#fd = openSync(this.file, 'w')
    })
    this.write({ format: TRACE_FORMAT, version: TRACE_VERSION, ...header, started: Math.round(this.started) })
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
    if (!keep) removeTrace(this.dir)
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
