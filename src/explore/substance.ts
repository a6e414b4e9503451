// Runs that had nothing to look at would always pass.
import { formatValue } from '../events/format.ts'
import type { Run } from './run.ts'
import type { System } from './types.ts'

export function needMessages({ guarantees }: System, runs: readonly Run[]): void {
  const played = runs.flatMap((run) => run.played)
  if (runs.every(({ delivered }) => delivered === 0) && guarantees.some((name) => name !== 'roster'))
    throw new Error(
      `No message arrived in ${played.length} steps, so nothing was checked. Either the operations fail, or \`messages\` does not recognise them. TROUPE_TRACE=on keeps a trace of each run.`,
    )
  const hasAsked = played.some((step) => step.do === 'ask' && !step.rush)
  if (guarantees.includes('replies') && hasAsked && runs.every(({ asks }) => asks === 0))
    throw new Error("`messages.sent` gave no call the kind 'ask', so the guarantee 'replies' was not checked.")
}

export function needHelpers({ helpers }: System, runs: readonly Run[]): void {
  const sightings = runs.flatMap((run) => run.sightings)
  const [missed] = sightings.find(([name]) => !sightings.some(([other, isSeen]) => other === name && isSeen)) ?? []
  if (missed !== undefined)
    throw new Error(
      `No process ever had ${formatValue(helpers?.[missed])} in its command, so ${missed} had no fault. Correct \`helpers\`: troupe.strays() lists the commands.`,
    )
}
