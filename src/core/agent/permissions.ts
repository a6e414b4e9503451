import { formatValue } from '../../base/format.ts'
import type { Evidence } from '../../events/evidence.ts'
import { findOpen } from '../../events/open-work.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { TroupeInternals } from '../internals.ts'
import type { Agent, AgentOptions } from '../types.ts'
import { describeQuestion } from './questions.ts'

type Ask = TroupeEvent<'permission.ask'>

export function applyPolicy(troupe: TroupeInternals, agent: Agent, policy: AgentOptions['permissions']): void {
  if (policy === undefined) return
  troupe.timeline.subscribe((event) => {
    if (event.type !== 'permission.ask' || event.agent !== agent.name) return
    try {
      const answer = typeof policy === 'function' ? policy(event) : policy
      // A failure of this call, which nothing awaits, fails the test.
      if (answer !== undefined) void agent.answer(event, answer)
    } catch (cause) {
      troupe.fail(new Error(`The permissions function of ${agent.name} threw: ${cause}`, { cause }))
    }
  })
}

export function checkAnswer(events: readonly TroupeEvent[], ask: Ask, answer: unknown): void {
  if (answer !== 'allow' && answer !== 'deny') {
    throw new TypeError(`The answer to a permission ask is 'allow' or 'deny', got ${formatValue(answer)}.`)
  }
  if (!openAsks(events).some(({ id }) => id === ask?.id)) {
    throw new Error('answer() takes a permission.ask event of this agent that is still open.')
  }
}

export function unansweredAsks(events: readonly TroupeEvent[]): Evidence {
  const lines = openAsks(events).map(({ agent, tool }) => `${agent} asks for permission to use ${tool}`)
  const fix = "Call agent.answer(ask, 'allow'), or spawn it with permissions: 'allow' or 'deny'."
  const questions = findOpen(events).flatMap((event) => (event.type === 'question' ? describeQuestion(event) : []))
  return ['Unanswered', [...lines, ...(lines.length > 0 ? [fix] : []), ...questions]]
}

function openAsks(events: readonly TroupeEvent[]): Ask[] {
  return findOpen(events).filter((event) => event.type === 'permission.ask')
}
