import { abortable } from '../../base/deadline.ts'
import type { Timeline } from '../../events/timeline.ts'
import type { TroupeEvent } from '../../events/types.ts'
import type { Turn } from '../../scenario/protocol.ts'
import type { Connection } from '../host.ts'
import { WaitAborted } from '../wait-aborted.ts'

/** A word after a slash, and not a path. */
const SLASH_COMMAND = /^\/\w[\w:.-]*(?=\s|$)/

/** Has the host run a command or a skill, and gives all that happened until it was idle. A command may need no turn. */
export async function runInvocation(
  timeline: Timeline,
  agent: string,
  connection: Connection,
  start: () => Promise<void>,
  signal: AbortSignal,
): Promise<Turn> {
  const before = timeline.of(agent).length
  await abortable(start(), signal)
  await abortable(connection.idle('main'), signal)
  const events = timeline.of(agent).slice(before)
  const own = events.filter(({ session }) => session === connection.session)
  const ends = own.filter((event) => event.type === 'turn.end')
  const failed = ends.find(({ status }) => status === 'failed')
  if (failed) throw new WaitAborted(`The turn failed: ${failed.error}`)
  const text = own.findLast((event) => event.type === 'message.assistant')?.text ?? ''
  return { text, events, status: ends.at(-1)?.status === 'interrupted' ? 'interrupted' : 'completed' }
}

/** Every host sends a command that it does not know to the model, and the turn then looks like any other. */
export async function checkExpanded(
  connection: Connection,
  prompt: string,
  events: readonly TroupeEvent[],
): Promise<void> {
  const [command] = SLASH_COMMAND.exec(prompt) ?? []
  if (command === undefined || !connection.invoke) return
  const hasPrompt = (event: TroupeEvent): boolean =>
    event.type === 'llm.request' && !event.side && `\n${event.text}`.includes(`\n${prompt.trim()}`)
  if (!events.some(hasPrompt)) return
  if (await connection.keepsCommandText?.(command.slice(1))) return
  throw new WaitAborted(
    `The host did not run ${command} as a command: the model got it as plain text.\n` +
      `invoke('${command.slice(1)}') runs a command or a skill in the way that this host needs. ` +
      'To send such text on purpose, put a space before it.',
  )
}
