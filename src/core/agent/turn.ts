import { abortable } from '../../base/deadline.ts'
import type { Timeline } from '../../events/timeline.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { Turn } from '../../scenario/protocol.ts'
import type { Connection } from '../host.ts'
import { WaitAborted } from '../wait-aborted.ts'

/** Prompts that have found their message, so that two with the same text each get a turn of their own. */
const claimed = new WeakSet<TroupeEvent>()

/** Sends a prompt, and follows the turn that takes it. Other turns may run before that one and after it. */
export async function runTurn(
  timeline: Timeline,
  agent: string,
  connection: Connection,
  text: string,
  signal: AbortSignal,
): Promise<Turn> {
  let takenIn: string | undefined
  const inSession = (event: TroupeEvent): boolean =>
    event.agent === agent && event.session === (takenIn ?? connection.session)
  const isPrompt = (event: TroupeEvent): boolean =>
    event.type === 'message.user' &&
    event.source === 'user' &&
    (connection.promptsAnySession
      ? event.agent === agent && event.text.includes(text.trim())
      : inSession(event) && event.text === text)
  const ended = Promise.withResolvers<TroupeEvent<'turn.end'>>()
  let taken = false
  let lastEnd: TroupeEvent<'turn.end'> | undefined
  const unsubscribe = timeline.subscribe((event) => {
    if (!taken && isPrompt(event) && !claimed.has(event)) {
      claimed.add(event)
      taken = true
      takenIn = event.session
    }
    if (!inSession(event)) return
    if (event.type === 'turn.end') lastEnd = event
    if (event.type === 'turn.end' && taken) ended.resolve(event)
  })
  try {
    await abortable((connection.prompt as (text: string) => Promise<void>)(text), signal)
    // The prompt's text never shows up when a plugin rewrote or refused it, or an interrupt threw it away.
    const end = await abortable(Promise.race([ended.promise, connection.idle('main').then(() => lastEnd)]), signal)
    if (end === undefined) throw new WaitAborted('The host went idle without running a turn for it.')
    if (end.status === 'failed') throw new WaitAborted(`The turn failed: ${end.error}`)
    if (!taken && end.status === 'interrupted') return { text: '', events: [], status: end.status }

    // The prompt may have been a command that starts a new session.
    takenIn = end.session
    const own = timeline.of(agent)
    const last = own.lastIndexOf(end)
    const first = own.findLastIndex((event, index) => index < last && event.type === 'turn.start' && inSession(event))
    const events = own.slice(Math.max(first, 0), last + 1)
    const said = events.filter(inSession).findLast((event) => event.type === 'message.assistant')
    return { text: said?.text ?? '', events, status: end.status }
  } finally {
    unsubscribe()
  }
}
