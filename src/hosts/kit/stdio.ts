import { parseJsonLine } from '../../base/json-lines.ts'
import type { HostProcess, LaunchContext } from '../../core/host.ts'
import type { Env } from '../../sandbox/env.ts'

export interface StdioOptions<Message> {
  env?: Env
  /** The id of the request that this message answers, if it answers one. */
  answers?(message: Message): string | undefined
  /** Gets every other message. */
  onMessage(message: Message): void
}

export interface StdioHost<Message> extends HostProcess {
  send(message: object): void
  /** Sends what `build` makes of a new id, and resolves with the message that answers it. */
  request(build: (id: string) => object): Promise<Message>
}

/**
 * Starts a host that speaks JSON lines on stdin and stdout. A line that is no JSON object is ordinary output.
 *
 * @example
 * const host = await spawnStdio(context, bin, ['serve'], { answers: (message) => message.id, onMessage })
 * const answer = await host.request((id) => ({ id, method: 'initialize' }))
 */
export async function spawnStdio<Message>(
  context: Pick<LaunchContext, 'spawn'>,
  command: string,
  args: readonly string[],
  { env, answers, onMessage }: StdioOptions<Message>,
): Promise<StdioHost<Message>> {
  const waiting = new Map<string | undefined, (message: Message) => void>()
  let count = 0
  const child = await context.spawn(command, args, {
    env,
    onStdoutLine(line) {
      const message = line.startsWith('{') ? parseJsonLine<Message>(line) : undefined
      if (message === undefined) return false
      const id = answers?.(message)
      const handle = waiting.get(id) ?? onMessage
      waiting.delete(id)
      handle(message)
      return true
    },
  })
  const send = (message: object): void => child.write(`${JSON.stringify(message)}\n`)
  const request: StdioHost<Message>['request'] = (build) =>
    new Promise((resolve) => {
      const id = `troupe-${++count}`
      waiting.set(id, resolve)
      send(build(id))
    })
  return { ...child, send, request }
}
