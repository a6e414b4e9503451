import { join, resolve } from 'node:path'
import { runName } from '../../process/run-name.ts'

/** All who share this file share a budget. Vitest's workers arrive at the same one without any set-up. */
export async function ledgerPath(): Promise<string> {
  const { TROUPE_LIVE_LEDGER, TROUPE_TRACE_DIR } = process.env
  if (TROUPE_LIVE_LEDGER) return resolve(TROUPE_LIVE_LEDGER)
  return join(resolve(TROUPE_TRACE_DIR || 'test-results'), 'live', `${await runName()}.jsonl`)
}
