import type { LlmOutcome } from '../../../../mock-llm/index.ts'
import { type Placeholders, type RealModel, SCRIPT_VERSION } from '../../../../mock-llm/internal.ts'
import { isRecord } from '../../../base/values.ts'
import type { Redactor } from '../../../sandbox/redact.ts'
import { type KnownValues, PlaceholderWriter } from './placeholder-writer.ts'
import type { RecordedRequest } from './requests.ts'

export interface ScriptFile {
  version: number
  model?: RealModel
  placeholders?: Placeholders
  steps: object[]
}

export interface RecordingContext {
  /** The agent's main session. */
  session?: string
  /** The model that the host was set up for. */
  model?: RealModel
  known: KnownValues
  redactor: Redactor
}

/** The contents of a script file that gives these replies again. */
export function toScript(
  requests: readonly RecordedRequest[],
  { session, model, known, redactor }: RecordingContext,
): ScriptFile {
  const writer = new PlaceholderWriter(known, redactor, JSON.stringify(requests.map(({ outcome }) => outcome)))
  const main: object[] = []
  const sides = new Map<string, object[]>()
  // Child sessions run side by side and have new ids each time, so each of their turns is found by its prompt.
  const childTurns: { text: string; steps: object[] }[] = []
  const latestTurn = new Map<string, object[]>()

  for (const [at, recorded] of requests.entries()) {
    const step = stepOf(recorded, requests[at + 1], writer)
    if (recorded.side !== undefined) {
      // Hosts compact by the size of their model's context, which is another one in a replay.
      sides.set(recorded.side, [...(sides.get(recorded.side) ?? []), optional(step)])
      continue
    }
    const isCutOff = !recorded.outcome || recorded.outcome.status === 'closed'
    const entry = isCutOff ? optional(step) : step
    if (recorded.session === undefined || recorded.session === session) {
      main.push(entry)
      continue
    }
    const messages = recorded.messages()
    const answersCall = messages
      .slice(messages.findLastIndex(({ role }) => role === 'assistant'))
      .some(({ role }) => role === 'tool')
    const steps = (answersCall && latestTurn.get(recorded.session)) || []
    if (steps.length === 0) childTurns.push({ text: recorded.text, steps })
    steps.push(entry)
    latestTurn.set(recorded.session, steps)
  }

  // The prompt of the main session often quotes a child's, and one child's may be a part of another's.
  const needsGuard =
    childTurns.length > 0 && requests.some((recorded) => session !== undefined && recorded.session === session)
  const steps = [
    ...(needsGuard && main.length > 0 ? [{ when: { session: writer.use({ from: 'session' }) }, steps: main }] : main),
    ...childTurns
      .sort((a, b) => b.text.length - a.text.length)
      .map(({ text, steps }) => ({ when: writer.pattern(text), steps })),
    ...[...sides].map(([side, steps]) => ({ when: { side }, steps })),
  ]
  const { placeholders } = writer
  return {
    version: SCRIPT_VERSION,
    ...(model && { model }),
    ...(Object.keys(placeholders).length > 0 && { placeholders }),
    steps,
  }
}

/** Leaves out a name such as 'main', which is the same in every run and a word for other things too. */
export function knownSessions(sessions: Iterable<readonly [string, string | undefined]>, own: string): KnownValues {
  return [...sessions].flatMap(
    ([agent, id = '']): KnownValues =>
      id.length < 8 ? [] : [[id, { from: 'session', ...(agent !== own && { agent }) }]],
  )
}

function optional(step: object): object {
  return { repeat: step, times: 1, optional: true }
}

function stepOf(
  { outcome, messages, tools }: RecordedRequest,
  next: RecordedRequest | undefined,
  writer: PlaceholderWriter,
): object {
  const { status, httpStatus = 0, reasoning, text, toolCalls = [], refusal } = outcome ?? {}
  if (status === 'error' && httpStatus >= 400) {
    return next?.side === 'compaction' ? { fault: 'contextOverflow' } : { httpError: httpStatus }
  }
  const shown = messages()
  const parts: object[] = [
    ...(reasoning ? [{ reasoning: writer.data(reasoning, shown) }] : []),
    ...(text ? [{ text: writer.data(text, shown) }] : []),
    ...toolCalls.map(({ name, args }) => ({
      toolCall: name,
      ...(isRecord(args)
        ? Object.keys(args).length > 0 && { args: writer.data(args, shown) }
        : { rawArgs: writer.data(typeof args === 'string' ? args : JSON.stringify(args), shown) }),
      // A real model may make up a tool, and its replay has to do so too.
      ...(outcome?.live && !tools().includes(name) && { allowUnoffered: true }),
    })),
    ...(refusal !== undefined && status === 'replied' ? [{ refusal: writer.data(refusal, shown) }] : []),
  ]
  const usage = usageOf(outcome)
  if (usage && parts[0]) parts[0] = { ...parts[0], usage }
  // An error inside a stream has no status of its own.
  if (status === 'error') return { reply: [...parts, { httpError: 500 }] }
  if (status !== 'replied') parts.push(status === 'disconnected' ? { disconnect: true } : { stall: true })
  return parts.length > 1 ? { reply: parts } : (parts[0] ?? { fault: 'empty' })
}

/** Hosts and plugins act on token counts, so a replay reports those of the run. */
function usageOf(outcome: LlmOutcome | undefined): LlmOutcome['usage'] {
  if (!outcome?.live?.usage) return outcome?.usage
  const { cacheWriteHour: _, ...usage } = outcome.live.usage
  return usage
}
