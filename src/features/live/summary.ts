import { relative } from 'node:path'
import type { TroupeEvent } from '../../events/types.ts'
import { oneLine } from '../trace/summary.ts'
import type { Ledger } from './ledger.ts'
import { describeTotals, totalsOf } from './totals.ts'

/** What each agent of a troupe spent, then the run so far. Empty if the troupe sent nothing. */
export function summarise(events: readonly TroupeEvent[], ledger: Ledger, title?: string): string {
  const responses = events.filter((event) => event.type === 'llm.response').filter(({ live }) => live)
  if (responses.length === 0) return ''
  const lines = [...Map.groupBy(responses, ({ agent }) => agent)].map(([agent, own]) => {
    const totals = totalsOf(own)
    const who = `${title ? `${title} > ` : ''}${agent} (${totals.models.join(', ') || 'no answer'})`
    return `${oneLine(who, 200)}: ${describeTotals(totals)}`
  })
  const run = `Run so far: ${describeTotals(ledger.totals())}. Ledger: ${showPath(ledger.file)}`
  return [...lines, run].map((line) => `[live] ${line}\n`).join('')
}

export function showPath(file: string): string {
  const path = relative(process.cwd(), file)
  return path.startsWith('..') ? file : path
}
