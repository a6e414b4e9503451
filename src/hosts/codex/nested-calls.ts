import type { EventInit } from '../../events/types.ts'
import { contentText } from '../kit/extensions.ts'
import { toolPrefix } from './approvals.ts'

type NestedItem = { id: string; status?: string } & (
  | {
      type: 'McpToolCall'
      server: string
      tool: string
      arguments: unknown
      result?: { content: { text?: string }[] }
      error?: { message: string }
    }
  | { type: 'CommandExecution'; command: string[]; aggregated_output?: string }
  | { type: 'FileChange'; changes: unknown; stdout?: string; stderr?: string }
)

/**
 * Codex's newer models call tools from code that they give to the tool `exec`. The log has such a call only as one item,
 * written when it has ended, so the call and its result both come from that.
 */
export function nestedCallEvents(item: { type: string; id: string; status?: string }): EventInit[] {
  const call = item.id.startsWith('exec-') ? describe(item as NestedItem) : undefined
  if (!call) return []
  const { name, args, text } = call
  return [
    { type: 'tool.call', name, args, callId: item.id },
    {
      type: 'tool.result',
      name,
      text,
      isError: item.status === 'failed' || item.status === 'declined',
      callId: item.id,
    },
  ]
}

function describe(item: NestedItem): { name: string; args: unknown; text: string } | undefined {
  switch (item.type) {
    case 'McpToolCall': {
      const name = toolPrefix(item.server) + item.tool.replaceAll(/\W/g, '_')
      return { name, args: item.arguments, text: item.error?.message ?? contentText(item.result?.content) }
    }
    case 'CommandExecution':
      return { name: 'exec_command', args: { cmd: item.command.at(-1) }, text: item.aggregated_output ?? '' }
    case 'FileChange':
      return { name: 'apply_patch', args: { changes: item.changes }, text: item.stderr || (item.stdout ?? '') }
    default:
      return undefined
  }
}
