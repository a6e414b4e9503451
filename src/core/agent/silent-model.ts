import { describeUnplannedCompactions } from '../../../mock-llm/internal.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { TroupeEvent } from '../../events/types.ts'

/**
 * Says so if an agent's mock has had no request for a turn, which explains most waits that come to nothing.
 * Otherwise it names the compactions that the test did not bring about.
 */
export function silentModel(events: readonly TroupeEvent[]): Evidence {
  const requests = events.filter((event) => event.type === 'llm.request')
  if (requests.some(({ side }) => side === undefined))
    return ['Model', describeUnplannedCompactions(requests.map(({ request }) => request))]
  const line =
    requests.length > 0
      ? 'the agent sent its mock only side requests'
      : "the agent never called its mock. If it should have, check that it is prompted and has the mock's base URL"
  return ['Model', [line]]
}
