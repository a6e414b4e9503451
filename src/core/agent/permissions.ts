import { formatValue } from '../../base/format.ts'
import type { Evidence } from '../../events/evidence.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { TroupeInternals } from '../internals.ts'
import type { Agent, AgentOptions } from '../types.ts'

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
  return ['Unanswered', lines.length > 0 ? [...lines, fix] : []]
}

// An ask ends with its reply, its process, or its turn if it came in one: a command or a direct call can ask too.
function openAsks(events: readonly TroupeEvent[]): Ask[] {
  let open: Ask[] = []
  const turns = new Set<string>()
  const ofNoTurn = new Set<Ask>()
  const key = ({ agent, session }: TroupeEvent): string => `${agent}/${session}`
  for (const event of events) {
    if (event.type === 'turn.start') turns.add(key(event))
    if (event.type === 'turn.end') turns.delete(key(event))
    if (event.type === 'permission.ask') {
      open.push(event)
      if (!turns.has(key(event))) ofNoTurn.add(event)
    }
    if (open.length === 0) continue
    const ends = (ask: Ask): boolean =>
      event.type === 'process.exit' ||
      (event.type === 'permission.reply' && event.id === ask.id) ||
      (event.type === 'turn.end' && event.session === ask.session && !ofNoTurn.has(ask))
    open = open.filter((ask) => ask.agent !== event.agent || !ends(ask))
  }
  return open
}
