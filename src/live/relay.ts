import { planRefusal } from '../../mock-llm/core/plan.ts'
import type { Relay } from '../../mock-llm/core/respond.ts'
import { messageOf } from '../../mock-llm/values.ts'
import { resolveEndpoint } from './endpoint.ts'
import { forward } from './forward.ts'
import type { LiveOptions } from './options.ts'
import { loadPricer } from './prices.ts'

/** Makes an agent's server forward its requests. Only titles stay with the mock: nothing that an agent does depends on one. */
export async function createRelay(agent: string, live: LiveOptions): Promise<Relay> {
  const price = await loadPricer(live)
  const relay: Relay = async (turn, fail) => {
    turn.exchange.report = () => ({ live: { reached: false, cost: 0 } })
    try {
      return await forward(turn, resolveEndpoint(live, turn.format.name), live, price)
    } catch (error) {
      const message = `${agent} cannot go on live. ${messageOf(error)}`
      fail(new Error(message))
      return planRefusal(turn.format, { status: 400, message }, 'failed')
    }
  }
  return (turn, fail) => (turn.request.side === 'title' ? undefined : relay(turn, fail))
}
