import type { InForce } from '../../sandbox/confine/protocol.ts'

/** One line for `troupe doctor`, or for a run in which something is not enforced. */
export function describeInForce({ files, network, obstacles }: InForce): string {
  const parts = [
    files
      ? `writes outside the scratch home are stopped (${files})`
      : 'writes outside the scratch home are not stopped',
    network
      ? `connections to other machines are stopped (${network})`
      : 'only clients that obey the proxy are kept from other machines',
  ]
  return `${parts.join(', and ')}.${obstacles.length > 0 ? ` Not available: ${obstacles.join('; ')}.` : ''}`
}
