import { clearTimeout, setTimeout } from 'node:timers'
import type { LlmOutcome } from '../conversation/request.ts'
import type { Gate } from '../script/steps.ts'
import type { Part } from '../wire/format.ts'
import type { Actions } from './actions.ts'

/** What a transport provides for one response. */
export interface Connection {
  head(status: number, headers: Readonly<Record<string, string>>): void
  write(data: string): void
  end(data: string): void
  /** Breaks the connection, once all that was written has left. With `reset`, always by a TCP reset. */
  cut(reset?: boolean): void
  /** Refuses new connections for a while, if the transport has a port. */
  refuse?(ms: number): void
  /** The listener is called if the client hangs up. A call after the response has ended does no harm. */
  onClose(listener: () => void): void
}

/** One response in progress. It ends exactly once, whoever ends it. */
export interface Exchange {
  readonly ended: boolean
  /** `step` and `faults` are copied into the outcome. */
  step?: string
  faults?: string[]
  /** Called when the response ends. Its fields are added to the outcome. */
  report?: (status: LlmOutcome['status']) => Partial<LlmOutcome>
  play(actions: Actions): Promise<void>
  abandon(status: 'aborted' | 'closed'): void
}

export interface ExchangeHooks {
  hold?(gate: Gate): Promise<void>
  onEnd?(outcome: LlmOutcome): void
}

type Draft = { -readonly [K in keyof LlmOutcome]: LlmOutcome[K] }

// Node runs a timer with a longer delay than this immediately.
const LONGEST_TIMER = 2 ** 31 - 1

export function openExchange(connection: Connection, { hold, onEnd }: ExchangeHooks = {}): Exchange {
  const sent: Part[] = []
  let httpStatus: number | undefined
  let usage: LlmOutcome['usage']
  // Frames leave in as few writes as the actions allow, since a system call costs more than rendering them.
  let unwritten = ''

  let hasUnsentHead = false
  let endWait: (() => void) | undefined

  const flush = (): void => {
    // A format may have no opening frame, and the headers leave only with a write.
    if (unwritten || hasUnsentHead) connection.write(unwritten)
    unwritten = ''
    hasUnsentHead = false
  }

  const wait = (ms: number): Promise<void> =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(Math.ceil(ms), LONGEST_TIMER))
      endWait = () => {
        clearTimeout(timer)
        resolve()
      }
    })

  const finish = (status: LlmOutcome['status']): void => {
    if (exchange.ended) return
    exchange.ended = true
    endWait?.()
    const { step, faults } = exchange
    const outcome: Draft = { status }
    if (step) outcome.step = step
    if (faults) outcome.faults = faults
    if (httpStatus) outcome.httpStatus = httpStatus
    if (usage) outcome.usage = usage
    for (const part of sent) {
      if (part.type === 'toolCall') outcome.toolCalls = [...(outcome.toolCalls ?? []), part.call]
      else outcome[part.type] = (outcome[part.type] ?? '') + part.text
    }
    if (exchange.report) Object.assign(outcome, exchange.report(status))
    onEnd?.(outcome)
  }

  const play = async (actions: Actions): Promise<void> => {
    for (const action of actions) {
      if (exchange.ended) return
      switch (action.type) {
        case 'head':
          httpStatus = action.status
          hasUnsentHead = true
          connection.head(action.status, action.headers)
          break
        case 'write':
          for (const frame of action.frames) unwritten += frame
          // A tool call that was only partly sent is left out of the outcome.
          if (!action.isPartial || action.parts[0]?.type !== 'toolCall') sent.push(...action.parts)
          break
        case 'usage':
          usage = action.usage
          break
        case 'wait':
          flush()
          if (action.ms > 0) await wait(action.ms)
          break
        case 'refuse':
          connection.refuse?.(action.ms)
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
          return connection.cut(action.reset)
      }
    }
    flush()
  }

  const exchange: Exchange & { ended: boolean } = {
    ended: false,
    step: undefined,
    faults: undefined,
    report: undefined,
    play,
    abandon: finish,
  }
  connection.onClose(() => finish('aborted'))
  return exchange
}
