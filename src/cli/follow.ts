import { closeSync, existsSync, fstatSync, mkdirSync, openSync, statSync, watch } from 'node:fs'
import { extname } from 'node:path'
import { readBytes, readNewLines } from '../base/json-lines.ts'
import type { TraceRecord } from '../features/trace/format.ts'
import { findTraces, parseHeader, parseRecord } from '../features/trace/read.ts'
import { oneLine } from '../features/trace/summary.ts'
import { linePrinter, printRecords } from '../features/trace/text.ts'

/** A trace that is being read as it grows. The file stays open, because a passing test removes its trace. */
interface Tail {
  fd: number
  offset: number
  title?: string
  /** The trace's first line. It changes when a new run writes a trace of the same name. */
  head?: string
  ended?: boolean
}

const print = linePrinter([], [])

/** Prints records as they are written. For one trace it ends with the trace, and for a folder of them when interrupted. */
export function follow(path: string, shown: (record: TraceRecord) => boolean): Promise<void> {
  // The folder may not exist yet, because the command can be started before the tests.
  if (!existsSync(path) && extname(path) === '') mkdirSync(path, { recursive: true })
  const [first, ...others] = findTraces(path)
  const isSingle =
    !statSync(path).isDirectory() || (others.length === 0 && existsSync(`${path}/trace.jsonl`) && first !== undefined)
  const tails = new Map<string, Tail>()
  let speaker: Tail | undefined

  const advance = (file: string, tail: Tail): void => {
    if (tail.head !== undefined && readBytes(tail.fd, 0, Buffer.byteLength(tail.head)).toString() !== tail.head)
      Object.assign(tail, { offset: 0, head: undefined })
    const { lines, next } = readNewLines(tail.fd, tail.offset)
    tail.offset = next
    for (const line of lines) {
      if (tail.head === undefined) {
        Object.assign(tail, { title: parseHeader(line, file).title, head: line, ended: false })
        continue
      }
      const record = parseRecord(line)
      tail.ended ||= record?.type === 'end'
      if (!record || !shown(record)) continue
      if (speaker !== tail) console.log(oneLine(`== ${tail.title}`, 400))
      speaker = tail
      console.log(printRecords([record], print).join('\n'))
    }
  }

  return new Promise((resolve, reject) => {
    const look = (): void => {
      try {
        for (const file of findTracesNow(path)) if (!tails.has(file)) open(file, tails)
        for (const [file, tail] of tails) {
          const isGone = fstatSync(tail.fd).nlink === 0
          advance(file, tail)
          if (isSingle && (tail.ended || isGone)) stop(resolve)
          if (isGone && tails.delete(file)) closeSync(tail.fd)
        }
      } catch (error) {
        stop(() => reject(error))
      }
    }
    const stop = (settle: () => void): void => {
      watcher.close()
      settle()
    }
    const watcher = watch(path, { recursive: !isSingle }, look).on('error', look)
    console.error(`Following ${path}`)
    look()
  })
}

// Folders and files come and go while tests run.
function findTracesNow(path: string): string[] {
  return unlessGone(() => (existsSync(path) ? findTraces(path) : [])) ?? []
}

function open(file: string, tails: Map<string, Tail>): void {
  unlessGone(() => tails.set(file, { fd: openSync(file, 'r'), offset: 0 }))
}

function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}
