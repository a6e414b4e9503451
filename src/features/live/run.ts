import { join, resolve } from 'node:path'
import { runnerPid } from '../../../mock-llm/internal.ts'
import { readTable } from '../../process/table.ts'

let runName: Promise<string> | undefined

/** All who share this file share a budget. Vitest's workers arrive at the same one without any set-up. */
export async function ledgerPath(): Promise<string> {
  const { TROUPE_LIVE_LEDGER, TROUPE_TRACE_DIR } = process.env
  if (TROUPE_LIVE_LEDGER) return resolve(TROUPE_LIVE_LEDGER)
  runName ??= nameRun()
  return join(resolve(TROUPE_TRACE_DIR || 'test-results'), 'live', `${await runName}.jsonl`)
}

/** Names the run after the process that runs the tests. Its start tells it from an earlier one with the same pid. */
async function nameRun(): Promise<string> {
  const pid = runnerPid()
  const row = (await readTable()).find((each) => each.pid === pid)
  return `run-${pid}-${row?.start ?? 0}`
}
