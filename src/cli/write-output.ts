import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { TRACE_FORMAT } from '../features/trace/format.ts'

/** Writes a report. `troupe show --markdown trace.jsonl` is an easy slip, and must not cost the trace. */
export function writeOutput(file: string, text: string): void {
  if (existsSync(file) && readFileSync(file).subarray(0, 60).includes(`"format":"${TRACE_FORMAT}"`)) {
    throw new Error(
      `${file} is a trace, and would be overwritten. Name the trace first: troupe show <trace> --markdown <file>`,
    )
  }
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
  console.log(`Wrote ${file}`)
}
