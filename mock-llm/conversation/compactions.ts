import type { LlmRequest } from './request.ts'

/**
 * A sentence for each compaction that the script neither answered nor caused. It replaced a part of the conversation,
 * which may be why a later request or event is not as the test expects.
 */
export function describeUnplannedCompactions(requests: readonly LlmRequest[]): string[] {
  const lines: string[] = []
  let wasCaused = false
  for (const { index, side, outcome } of requests) {
    if (side === undefined) {
      wasCaused ||= outcome?.usage?.input !== undefined || Boolean(outcome?.faults?.includes('contextOverflow'))
    } else if (side === 'compaction') {
      if (!wasCaused && outcome?.step === 'default compaction reply') {
        lines.push(
          `The agent compacted its conversation in requests[${index}], and the script did not bring that about.`,
        )
      }
      wasCaused = false
    }
  }
  return lines
}
