import { randomUUID } from 'node:crypto'
import { appendFileSync, readFileSync, statSync } from 'node:fs'
import type { Trace } from '../features/trace/format.ts'
import { toMarkdown } from '../features/trace/markdown.ts'
import { oneLine } from '../features/trace/summary.ts'

// GitHub drops the whole of a step's summary if it is over 1 MiB. The rest is left for Vitest's own, which comes last.
const SUMMARY_BYTES = 768 * 1024
const FAILURES_SHOWN = 5
const FAILURE_CHARACTERS = 4000
const FULL_NOTICE = "\n> More tests failed than fit in this summary. The job's log lists them all.\n\n"

/** Adds a failed test to GitHub's job summary. Any number of processes may do so at once. */
export function addToJobSummary(file: string, trace: Trace, command: string): void {
  const section = `\n${toMarkdown(withShortFailures(trace), { transcript: false })}\n    ${oneLine(command, 1000)}\n\n`
  const bytes = Buffer.byteLength(section)
  const start = reserve(file, bytes)
  if (start <= SUMMARY_BYTES) appendFileSync(file, start + bytes <= SUMMARY_BYTES ? section : FULL_NOTICE)
}

function withShortFailures(trace: Trace): Trace {
  let failures = 0
  const records = trace.records.flatMap((record) => {
    if (record.type !== 'failure') return record
    if (++failures > FAILURES_SHOWN) return []
    const { text } = record
    return text.length > FAILURE_CHARACTERS ? { ...record, text: `${text.slice(0, FAILURE_CHARACTERS)}…` } : record
  })
  return { ...trace, records }
}

/**
 * Returns how many bytes come before these. Workers that each looked at the summary's size could all see the same free
 * room, so they append their claims to a file beside it. That orders them, with no lock that a killed one could keep.
 */
function reserve(file: string, bytes: number): number {
  const ledger = `${file}.troupe`
  const own = `${bytes} ${statSync(file, { throwIfNoEntry: false })?.size ?? 0} ${randomUUID()}`
  appendFileSync(ledger, `${own}\n`)
  const claims = readFileSync(ledger, 'utf8').split('\n')
  const sizeAtFirstClaim = Number(claims[0]?.split(' ')[1])
  return claims.slice(0, claims.indexOf(own)).reduce((sum, claim) => sum + Number.parseInt(claim, 10), sizeAtFirstClaim)
}
