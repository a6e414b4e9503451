import { VERSION } from '../../../mock-llm/file/schema.ts'
import type { Placeholders } from '../../../mock-llm/script/placeholders.ts'
import { isRecord } from '../../../mock-llm/values.ts'
import type { Redactor } from '../../trace/redact.ts'
import { type Known, Portable } from './portable.ts'
import type { Take } from './takes.ts'

export interface ScriptFile {
  version: number
  placeholders?: Placeholders
  steps: object[]
}

export interface Setting {
  /** The agent's main session. */
  session?: string
  known: Known
  redactor: Redactor
}

/** The contents of a script file that gives these replies again. */
export function toScript(takes: readonly Take[], { session, known, redactor }: Setting): ScriptFile {
  const portable = new Portable(known, redactor, JSON.stringify(takes.map(({ outcome }) => outcome)))
  const main: object[] = []
  const sides = new Map<string, object[]>()
  // Child sessions run side by side and have new ids each time, so each of their turns is found by its prompt.
  const childTurns: { text: string; steps: object[] }[] = []
  const latestTurn = new Map<string, object[]>()

  for (const [at, take] of takes.entries()) {
    const step = stepOf(take, takes[at + 1], portable)
    if (take.side !== undefined) {
      // Hosts compact by token counts, which a replay only estimates.
      sides.set(take.side, [...(sides.get(take.side) ?? []), optional(step)])
      continue
    }
    const isCutOff = !take.outcome || take.outcome.status === 'closed'
    const entry = isCutOff ? optional(step) : step
    if (take.session === undefined || take.session === session) {
      main.push(entry)
      continue
    }
    const messages = take.messages()
    const answersCall = messages
      .slice(messages.findLastIndex(({ role }) => role === 'assistant'))
      .some(({ role }) => role === 'tool')
    const steps = (answersCall && latestTurn.get(take.session)) || []
    if (steps.length === 0) childTurns.push({ text: take.text, steps })
    steps.push(entry)
    latestTurn.set(take.session, steps)
  }

  // The prompt of the main session often quotes a child's, and one child's may be a part of another's.
  const needsGuard = childTurns.length > 0 && takes.some((take) => session !== undefined && take.session === session)
  const steps = [
    ...(needsGuard && main.length > 0 ? [{ when: { session: portable.use({ from: 'session' }) }, steps: main }] : main),
    ...childTurns
      .sort((a, b) => b.text.length - a.text.length)
      .map(({ text, steps }) => ({ when: portable.pattern(text), steps })),
    ...[...sides].map(([side, steps]) => ({ when: { side }, steps })),
  ]
  const { placeholders } = portable
  return { version: VERSION, ...(Object.keys(placeholders).length > 0 && { placeholders }), steps }
}

/** Leaves out a name such as 'main', which is the same in every run and a word for other things too. */
export function knownSessions(sessions: Iterable<readonly [string, string | undefined]>, own: string): Known {
  return [...sessions].flatMap(
    ([agent, id = '']): Known => (id.length < 8 ? [] : [[id, { from: 'session', ...(agent !== own && { agent }) }]]),
  )
}

function optional(step: object): object {
  return { repeat: step, times: 1, optional: true }
}

function stepOf({ index, outcome, messages, tools }: Take, next: Take | undefined, portable: Portable): object {
  const { status, httpStatus = 0, reasoning, text, toolCalls = [] } = outcome ?? {}
  if (status === 'error' && httpStatus >= 400) {
    return next?.side === 'compaction' ? { fault: 'contextOverflow' } : { httpError: httpStatus }
  }
  const shown = messages()
  const parts: object[] = [
    ...(reasoning ? [{ reasoning: portable.data(reasoning, shown) }] : []),
    ...(text ? [{ text: portable.data(text, shown) }] : []),
    ...toolCalls.map(({ name, args }) => {
      if (!isRecord(args))
        throw new Error(
          `Reply #${index} calls ${name} with arguments that are no JSON object, which a script cannot hold.`,
        )
      return {
        toolCall: name,
        ...(Object.keys(args).length > 0 && { args: portable.data(args, shown) }),
        // A real model may make up a tool, and its replay has to do so too.
        ...(outcome?.live && !tools().includes(name) && { allowUnoffered: true }),
      }
    }),
  ]
  if (status !== 'replied')
    parts.push(status === 'error' || status === 'disconnected' ? { disconnect: true } : { stall: true })
  return parts.length > 1 ? { reply: parts } : (parts[0] ?? { fault: 'empty' })
}
