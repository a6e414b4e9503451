// A subagent's session is the id of the call that started it. Its requests, its hooks and its log have an id of its own.
import { dirname, join } from 'node:path'
import { readManifest } from '../../base/manifest.ts'
import { tailJsonLines } from '../../base/tail.ts'
import type { LaunchContext } from '../../core/host.ts'
import type { SessionScope } from '../kit/session-scope.ts'
import { logFile } from './log.ts'
import { type ClaudeRecord, isUnstreamed, type StreamRecord } from './records.ts'

/** By main session. The mock asks for a request's session without knowing the agent. */
const followed = new Map<string, Subagents>()

/** The session of the subagent with that id. In a worker, whose calls come from its log, that is the id itself. */
export function sessionOfSubagent(main: string | undefined, id: string): string {
  return followed.get(main ?? '')?.sessionOf(id) ?? id
}

export class Subagents {
  readonly #dir: string
  readonly #scope: SessionScope
  readonly #onMessage: (record: ClaudeRecord, session: string) => void
  readonly #sessions = new Map<string, string>()
  readonly #tails = new Map<string, () => void>()
  readonly #since = Date.now()
  readonly #inBackground = new Set<string>()
  readonly #logged = new Set<string | undefined>()
  /** Records of the stream that wait for the log, by their uuid. */
  readonly #held = new Map<string | undefined, [ClaudeRecord, string]>()
  #hasMail = false

  /** `onMessage` gets each message of a subagent's, also those that the stream leaves out. */
  constructor(
    context: LaunchContext,
    main: string,
    scope: SessionScope,
    onMessage: (record: ClaudeRecord, session: string) => void,
  ) {
    this.#dir = join(dirname(logFile(context, main)), main, 'subagents')
    this.#scope = scope
    this.#onMessage = onMessage
    followed.set(main, this)
    scope.defer(() => void (followed.get(main) === this && followed.delete(main)))
  }

  /** The first answer holds, since a subagent that is woken again is announced with the call that woke it. */
  sessionOf(id: string, call?: string | null): string {
    const session = this.#sessions.get(id) ?? this.#callInLog(id) ?? call ?? id
    this.#sessions.set(id, session)
    return session
  }

  get isBehind(): boolean {
    return this.#held.size > 0
  }

  /** Takes every record of the stream. */
  onRecord({ subtype, task_type: type, task_id: id, tool_use_id: call, is_backgrounded, message }: StreamRecord): void {
    const blocks = Array.isArray(message?.content) ? message.content : []
    this.#hasMail ||= blocks.some((block) => block.type === 'tool_use' && block.name === 'SendMessage')
    if (subtype !== 'task_started' || type !== 'local_agent' || !id) return
    if (is_backgrounded) this.#inBackground.add(id)
    if (this.#tails.has(id)) return
    const session = this.sessionOf(id, call)
    const file = join(this.#dir, `agent-${id}.jsonl`)
    this.#tails.set(
      id,
      tailJsonLines<ClaudeRecord>(this.#scope, file, (record) => this.#onLogged(record, session), { fromStart: true }),
    )
  }

  /** Takes a subagent's message from the stream. The log comes later, so a reply could overtake the mail that it answers. */
  add(record: StreamRecord, call: string): void {
    const { agent_id: id, uuid } = record
    const session = id ? this.sessionOf(id, call) : call
    const waits = this.#hasMail && this.#inBackground.has(id ?? '') && !this.#logged.has(uuid)
    if (waits) this.#held.set(uuid, [record, session])
    else this.#onMessage(record, session)
  }

  /** Stops waiting for logs, which move with a new main session. */
  release(): void {
    for (const held of this.#held.values()) this.#onMessage(...held)
    this.#held.clear()
  }

  catchUp(): void {
    for (const catchUp of this.#tails.values()) catchUp()
  }

  #onLogged(record: ClaudeRecord, session: string): void {
    const { type, uuid, message, timestamp = '' } = record
    const held = this.#held.get(uuid)
    this.#logged.add(uuid)
    this.#held.delete(uuid)
    const isTold = (type === 'user' && typeof message?.content === 'string') || isUnstreamed(record, true)
    if (held) this.#onMessage(...held)
    // After a restart, its log has the messages of earlier launches too.
    else if (isTold && Date.parse(timestamp) >= this.#since) this.#onMessage(record, session)
  }

  #callInLog(id: string): string | undefined {
    try {
      return readManifest(this.#dir, `agent-${id}.meta.json`).toolUseId
    } catch {
      // Claude Code is still writing it.
      return undefined
    }
  }
}
