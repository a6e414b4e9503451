import { join } from 'node:path'
import { ownFile } from '../base/own-file.ts'
import type { Preload } from '../base/preload.ts'
import { tailJsonLines } from '../base/tail.ts'
import type { PendingWork } from '../core/agent/worker-adapter.ts'
import type { LaunchContext } from '../core/host.ts'
import type { EventInit } from '../events/types.ts'
import type { TapNote, TapSettings } from './stdio-tap.ts'

const TAP = ownFile('stdio-tap', import.meta.url)

/** An ACP session. */
interface Conversation {
  prompts: string[]
  /** Whether its latest prompt has reached the model. */
  hasAsked: boolean
  lastCall?: string
}

/** What a worker's caller has asked of it on stdin, as far as stdio-tap.ts has seen. */
export class CallerRequests {
  readonly #open = new Map<string, TapNote & { type: 'request' }>()
  readonly #conversations = new Map<string, Conversation>()
  readonly #onPromptEnd: (session: string, end: EventInit) => void
  /** A program may write its answers past the tap, and its requests would then stay open for ever. */
  #hasAnswered = false
  #latestSession?: string
  #catchUp = (): void => {}
  #isReading = false

  constructor(onPromptEnd: (session: string, end: EventInit) => void) {
    this.#onPromptEnd = onPromptEnd
  }

  /** Starts to read the notes of that process, and gives the preload that writes them. */
  follow(context: Pick<LaunchContext, 'defer'>, launch: string, pid: number, launchDir: string): Preload {
    const settings: TapSettings = { pid, file: join(launchDir, 'stdio', 'notes.jsonl') }
    this.#catchUp = tailJsonLines<TapNote>(context, settings.file, (note) => {
      this.#isReading = true
      try {
        this.#onNote(note)
      } finally {
        this.#isReading = false
      }
    })
    return { name: `stdio-${launch}`, module: TAP, settings }
  }

  /** The sessions that have an unanswered ACP prompt. */
  get prompted(): string[] {
    // The end of a prompt leads back here, and later notes must not overtake those that are being read.
    if (!this.#isReading) this.#catchUp()
    const requests = this.#hasAnswered ? [...this.#open.values()] : []
    return requests.flatMap(({ method, session }) => (method === 'session/prompt' && session) || [])
  }

  get pendingWork(): PendingWork | undefined {
    if (this.prompted.length > 0) return { what: 'has a prompt that it has not answered' }
    const latest = [...this.#open.values()].at(-1)
    return latest && { what: `has not answered ${latest.method ?? 'its latest input'}`, since: latest.time }
  }

  /** The ACP session for which the worker has sent its model this body. Among several, it goes by their histories. */
  claim(body: string): string | undefined {
    const candidates = [...new Set(this.prompted)]
    // It has acted on its input.
    this.#open.delete('')
    const score = (session: string): number => fitOf(this.#conversations.get(session) as Conversation, body)
    this.#latestSession = candidates.sort((one, other) => score(other) - score(one))[0] ?? this.#latestSession
    const conversation = this.#conversations.get(this.#latestSession ?? '')
    if (conversation) conversation.hasAsked = true
    return this.#latestSession
  }

  onToolCall(session: string, callId: string): void {
    const conversation = this.#conversations.get(session)
    if (conversation) conversation.lastCall = callId
  }

  #onNote(note: TapNote): void {
    const request = note.type === 'request' ? note : this.#open.get(note.id)
    const session = request?.method === 'session/prompt' ? request.session : undefined
    this.#open.delete(note.id)
    if (note.type === 'request') {
      this.#open.set(note.id, note)
      if (session === undefined) return
      const earlier = this.#conversations.get(session)
      const prompts = [...(earlier?.prompts ?? []), note.text?.trim() ?? '']
      this.#conversations.set(session, { ...earlier, prompts, hasAsked: false })
      return
    }
    this.#hasAnswered = true
    const { isCancelled, error } = note
    // A new prompt has cancelled this one, and the open turn is the new one's.
    if (
      session === undefined ||
      (isCancelled && this.prompted.includes(session) && this.#conversations.get(session)?.hasAsked)
    )
      return
    const status = isCancelled ? 'interrupted' : error === undefined ? 'completed' : 'failed'
    this.#onPromptEnd(session, { type: 'turn.end', status, ...(status === 'failed' && { error }) })
  }
}

/** Its latest tool call counts most, then its latest prompt, then its other prompts. In a tie, one that has yet to ask wins. */
function fitOf({ prompts, hasAsked, lastCall }: Conversation, body: string): number {
  if (lastCall !== undefined && body.includes(`${lastCall}"`)) return Number.MAX_SAFE_INTEGER
  const found = prompts.map((text): number => (body.includes(JSON.stringify(text).slice(1, -1)) ? 1 : -1))
  return (found.at(-1) ?? 0) * 1e6 + found.reduce((sum, each) => sum + each, 0) + (hasAsked ? 0 : 0.5)
}
