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
  isInvoked = false,
): Promise<void> {
  const [command] = SLASH_COMMAND.exec(prompt) ?? []
  if (command === undefined || !connection.invoke) return
  const name = command.slice(1)
  const texts = events.flatMap((event) => (event.type === 'llm.request' && !event.side ? event.text.trim() : []))
  if (!texts.some((text) => `\n${text}`.includes(`\n${prompt.trim()}`))) return
  if (await connection.keepsCommandText?.(name)) return
  // The text of a command may show how it is used, and some hosts add what was typed to it.
  if (!texts.includes(prompt.trim()) && (await isLoaded(connection, name))) return
  const advice = isInvoked
    ? 'A hook may have put text before it.'
    : `invoke('${name}') runs a command or a skill in the way that this host needs. To send such text on purpose, put a space before it.`
  throw new WaitAborted(`The host did not run ${command} as a command: the model got it as plain text.\n${advice}`)
}

async function isLoaded(connection: Connection, typed: string): Promise<boolean> {
  const { skills = [], commands = [] } = (await connection.loaded?.()) ?? {}
  return [...skills, ...commands].some(({ name }) => typed === name || typed.endsWith(`:${name}`))
}
