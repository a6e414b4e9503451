import type { LlmOutcome } from '../conversation/request.ts'
import type { Gate } from '../script/steps.ts'
import type { Part } from '../wire/format.ts'
import type { Plan } from './plan.ts'

/** What a transport provides for one response. */
export interface Connection {
  head(status: number, headers: Readonly<Record<string, string>>): void
  write(data: string): void
  end(data: string): void
  /** Breaks the connection, once all that was written has left. */
  cut(): void
  /** The listener is called if the client hangs up. A call after the response has ended does no harm. */
  onClose(listener: () => void): void
}

/** One response in progress. It ends exactly once, whoever ends it. */
export interface Exchange {
  readonly ended: boolean
  /** Goes into the outcome. */
  step?: string
  play(plan: Plan): Promise<void>
  abandon(status: 'aborted' | 'closed'): void
}

export interface ExchangeHooks {
  hold?(gate: Gate): Promise<void>
  onEnd?(outcome: LlmOutcome): void
}

export function openExchange(connection: Connection, { hold, onEnd }: ExchangeHooks = {}): Exchange {
  const sent: Part[] = []
  let httpStatus: number | undefined
  // Frames leave in as few writes as the plan allows, since a system call costs more than rendering them.
  let unwritten = ''

  const flush = (): void => {
    if (unwritten) connection.write(unwritten)
    unwritten = ''
  }

  const finish = (status: LlmOutcome['status']): void => {
    if (exchange.ended) return
    exchange.ended = true
    const { step } = exchange
    onEnd?.({ status, ...(step && { step }), ...(httpStatus && { httpStatus }), ...summarise(sent) })
  }

  const play = async (plan: Plan): Promise<void> => {
    for (const action of plan) {
      if (exchange.ended) return
      switch (action.type) {
        case 'head':
          httpStatus = action.status
          connection.head(action.status, action.headers)
          break
        case 'write':
          unwritten += action.frames.join('')
          sent.push(...action.parts)
          break
        case 'hold':
          flush()
          await hold?.(action.gate)
          break
        case 'end':
          finish(action.status)
          return connection.end(unwritten)
        case 'cut':
          finish('disconnected')
          flush()
          return connection.cut()
      }
    }
    flush()
  }

  const exchange = { ended: false, step: undefined as string | undefined, play, abandon: finish }
  connection.onClose(() => finish('aborted'))
  return exchange
}

function summarise(parts: readonly Part[]): Pick<LlmOutcome, 'text' | 'reasoning' | 'toolCalls'> {
  const summary: { text?: string; reasoning?: string } = {}
  for (const { type, text } of parts) if (type !== 'toolCall') summary[type] = (summary[type] ?? '') + text
  const toolCalls = parts.filter((part) => part.type === 'toolCall').map(({ call }) => call)
  return toolCalls.length > 0 ? { ...summary, toolCalls } : summary
}
