import { type Actions, type ModelCall, type Relay, refusalActions } from '../../../mock-llm/internal.ts'
import { messageOf } from '../../base/values.ts'
import { Budget } from './budget.ts'
import { resolveEndpoint } from './endpoint.ts'
import { forward } from './forward.ts'
import type { Ledger, Sender } from './ledger.ts'
import type { CheckedLiveOptions } from './options.ts'
import { whyRequestCannotWork } from './pairing.ts'
import { loadPricer } from './prices.ts'
import { rewriteBody } from './send.ts'
import { worstCaseOf } from './worst-case.ts'

/** Makes an agent's server forward its requests. Only titles stay with the mock: no behaviour depends on one. */
export async function createRelay(
  who: Pick<Sender, 'agent' | 'test'>,
  live: CheckedLiveOptions,
  ledger: Ledger,
): Promise<Relay> {
  const price = await loadPricer(live)
  const budget = new Budget(ledger, live.budget)
  if (budget.isGiven && price({ input: 1, output: 1 }) === undefined) {
    throw new Error(
      `There is a budget, but no known price for '${live.model}'. Give ${who.agent} live.prices: { input, output }, in US dollars for a million tokens.`,
    )
  }
  budget.check()

  const relay = async (call: ModelCall, fail: (error: Error) => void): Promise<Actions> => {
    const { exchange, format, request } = call
    const stop = (reason: string): string => {
      const message = `${who.agent} cannot go on live. ${reason}`
      fail(new Error(message))
      return message
    }
    exchange.report = () => ({ live: { reached: false, cost: 0 } })
    try {
      const liveFormat = await format.loadLive()
      if (exchange.ended) return []
      const endpoint = resolveEndpoint(live, format.name)
      const objection =
        whyRequestCannotWork(endpoint.format, request.tools.length > 0, live) ?? live.checkRequest?.(request)
      if (objection) throw new Error(objection)
      const { session, side } = request
      const sender = { ...who, session, side, provider: endpoint.provider, asked: live.model }
      const upstream = { endpoint, live, liveFormat }
      const enterEnd = await budget.enter(sender, price(worstCaseOf(rewriteBody(call, upstream))), () => exchange.ended)
      if (!enterEnd) return []
      const onEnd: typeof enterEnd = (status, outcome) => {
        try {
          enterEnd(status, outcome)
          if (!live.reportsOverrun) budget.checkOverrun()
        } catch (error) {
          stop(messageOf(error))
        }
      }
      return await forward(call, { ...upstream, price, onEnd, fail: stop })
    } catch (error) {
      return refusalActions(format, { status: 400, message: stop(messageOf(error)) }, 'failed')
    }
  }
  return (call, fail) => (call.request.side === 'title' ? undefined : relay(call, fail))
}
