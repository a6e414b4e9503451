import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { TRACE_FORMAT } from '../features/trace/format.ts'
import { isTranscript } from '../features/trace/markdown.ts'

const PAGE = /^<!doctype html>\n.*\n<noscript>This page draws its traces with JavaScript\.<\/noscript>\n/s

/** Writes a page or a transcript. It replaces an earlier one, and no other file. */
export function writeOutput(file: string, text: string): void {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (stats?.isFile() && stats.size > 0) refuseUnlessReport(file, readFileSync(file, 'utf8'))
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
  console.log(`Wrote ${file}`)
}

function refuseUnlessReport(file: string, content: string): void {
  if (PAGE.test(content) || isTranscript(content)) return
  const isTrace = content.slice(0, 60).includes(`"format":"${TRACE_FORMAT}"`)
  throw new Error(
    isTrace
      ? `${file} is a trace, and would be overwritten. Name the trace first: troupe show <trace> --markdown <file>`
      : `${file} would be overwritten, and troupe show did not write it. Name another file, or delete this one first.`,
  )
}
