import type { EventInit } from '../../events/types.ts'
import { contentText } from '../kit/extensions.ts'

type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: unknown }
  | { type: 'tool_result'; tool_use_id: string; content?: string | { text?: string }[]; is_error?: boolean }

/** Who sent a message. Only a peer's has more than its kind. */
interface Origin {
  kind: string
  name?: string
  body?: string
  msg_id?: string
}

/** How the log holds a run of a hook. */
interface HookEntry {
  hookEvent?: string
  stdout?: string
  stderr?: string
  exitCode?: number
}

/** A line of the stream or of the log. Messages have the same shape in both. */
export interface ClaudeRecord {
  type: string
  uuid?: string
  timestamp?: string
  message?: { model?: string; content: string | Block[] }
  /** Marks a prompt in the stream, as `promptSource` does in the log. */
  isReplay?: boolean
  promptSource?: string
  origin?: Origin
  /** How the log holds a prompt that joined a running turn. */
  attachment?: {
    type: string
    prompt?: string
    commandMode?: string
    source_uuid?: string
    origin?: Origin
  } & HookEntry
  sessionId?: string
  is_error?: boolean
  terminal_reason?: string
  result?: string
  errors?: string[]
  /** Of a result: `custom` if a command or a skill has ended without a turn of the main model. */
  local_command?: string
  model_usage_since_last_result?: object
}

/** A line of the stream. */
export interface StreamRecord extends ClaudeRecord {
  subtype?: string
  state?: string
  command_uuid?: string
  session_id?: string
  hook_event?: string
  /** Of a subagent. In the records about tasks, that is the `task_id`. */
  agent_id?: string
  task_id?: string
  task_type?: string
  is_backgrounded?: boolean
  tool_use_id?: string
  outcome?: string
  exit_code?: number
  stdout?: string
  stderr?: string
  /** The call that started the subagent whose message this is. */
  parent_tool_use_id?: string | null
}

/** Turns records into events, live and from the log alike. A result names no tool, so it remembers the calls. */
export function createMapper(): (session: string, record: ClaudeRecord) => EventInit[] {
  const tools = new Map<string, string>()

  function fromBlock(record: ClaudeRecord, block: Block): EventInit | [] {
    switch (block.type) {
      case 'text':
        if (record.type === 'user')
          return {
            type: 'message.user',
            source: sourceOf(record, block.text),
            text: block.text,
            ...(fromTeammate(block.text) ?? fromPeer(record.origin)),
          }
        return block.text === '' ? [] : { type: 'message.assistant', text: block.text }
      case 'tool_use':
        tools.set(block.id, block.name)
        return { type: 'tool.call', name: block.name, args: block.input, callId: block.id }
      case 'tool_result': {
        const { tool_use_id: callId, content, is_error: isError = false } = block
        return { type: 'tool.result', name: tools.get(callId) ?? '', text: contentText(content), isError, callId }
      }
      default:
        return []
    }
  }

  function toEvents(record: ClaudeRecord): EventInit[] {
    const { type, message, attachment } = record
    if (type === 'result') return [turnEnd(record)]
    if (attachment?.type === 'queued_command') {
      const source =
        attachment.commandMode === 'prompt'
          ? 'user'
          : (attachment.commandMode ?? attachment.origin?.kind ?? 'claude-code')
      return [{ type: 'message.user', source, text: contentText(attachment.prompt), ...fromPeer(attachment.origin) }]
    }
    // Claude Code logs its own errors as assistant messages.
    if ((type !== 'user' && type !== 'assistant') || !message || message.model === '<synthetic>') return []
    const blocks: Block[] =
      typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content
    return blocks.flatMap((block) => fromBlock(record, block))
  }

  return (session, record) => toEvents(record).map((event) => ({ ...event, session, raw: record }))
}

/** Whether a record of a log is a message for the model that the stream does not have. */
export function isUnstreamed({ type, origin, attachment }: ClaudeRecord, inSubagent = false): boolean {
  if (attachment?.type === 'queued_command') return inSubagent || attachment.commandMode === 'task-notification'
  return type === 'user' && origin?.kind === 'task-notification'
}

function fromPeer(origin?: Origin): { source: string; details: Record<string, unknown> } | undefined {
  if (origin?.kind !== 'peer') return undefined
  return { source: 'peer', details: { sender: origin.name, body: origin.body, id: origin.msg_id } }
}

export function fromTeammate(text: string): ReturnType<typeof fromPeer> {
  const [, sender, body] =
    /^<teammate-message teammate_id="([^"]+)"[^>]*>\n?(.*?)\n?<\/teammate-message>/ms.exec(text) ?? []
  return sender ? { source: 'teammate', details: { sender, body } } : undefined
}

function sourceOf({ origin, isReplay, promptSource }: ClaudeRecord, text: string): string {
  if (text.startsWith('<local-command-')) return 'claude-code'
  if (origin && origin.kind !== 'human') return origin.kind
  return isReplay || promptSource === 'sdk' || promptSource === 'typed' ? 'user' : 'claude-code'
}

function turnEnd(record: ClaudeRecord): EventInit {
  const { terminal_reason: reason, result, errors, model_usage_since_last_result: usage = {} } = record
  // Claude Code calls it a success when a command never reaches a model, as after a shell line in it has failed.
  const hasFailed = record.is_error || (record.local_command === 'custom' && Object.keys(usage).length === 0)
  if (reason?.startsWith('aborted')) return { type: 'turn.end', status: 'interrupted' }
  if (hasFailed) return { type: 'turn.end', status: 'failed', error: result ?? errors?.join('\n') ?? reason }
  return { type: 'turn.end', status: 'completed' }
}
