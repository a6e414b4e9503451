import type { DshContext } from './native.ts'

/** An approval that no plugin decides stays open until the returned function answers it. */
export function holdApprovals(ctx: DshContext): (id: string, allowed: boolean) => Promise<void> {
  const answers = new Map<string, PromiseWithResolvers<string>>()
  const claimed = new Set<string>()
  // The ask is logged before dsh calls us, so the answer can come first.
  const answerOf = (id: string): PromiseWithResolvers<string> => {
    const answer = answers.get(id) ?? Promise.withResolvers<string>()
    answers.set(id, answer)
    return answer
  }

  ctx.on('approval/request', async ({ agent, toolName, callId }, next) => {
    const asks = agent.session.events.flatMap((record) => (record.type === 'approval/asked' ? record.data : []))
    const ask = asks.findLast((each) => each.toolName === toolName && each.callId === callId && !claimed.has(each.id))
    if (ask) claimed.add(ask.id)
    const outcome = await next()
    return ask && outcome === 'unavailable' ? answerOf(ask.id).promise : outcome
  })
  return async (id, allowed) => answerOf(id).resolve(allowed ? 'allowed-once' : 'rejected')
}
