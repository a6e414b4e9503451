import type { LlmRequest } from '../../conversation/request.ts'
import type { RenderContext, Reply } from '../format.ts'
import type { Json } from '../live.ts'
import type { StoredItem } from '../store.ts'

const MARK = 'agent-troupe:'
const AUTOMATIC_SUMMARY = 'The conversation so far was compacted.'

/** The item that stands for the conversation so far, if the request asks for one or has passed its own threshold. */
export function compactionItem(reply: Reply, context: RenderContext): StoredItem | undefined {
  const passes = (rule: Json): boolean =>
    rule?.type === 'compaction' && reply.usage.input >= (rule.compact_threshold ?? Number.NaN)
  if (!asksForCompaction(context) && ![context.request.params.context_management].flat().some(passes)) return undefined
  const summary = asksForCompaction(context)
    ? reply.parts.map(({ type, text }) => (type === 'text' ? text : '')).join('')
    : AUTOMATIC_SUMMARY
  return {
    id: `cmp_${reply.id}`,
    type: 'compaction',
    encrypted_content: Buffer.from(MARK + summary).toString('base64'),
  }
}

export function isCompactRoute({ path }: LlmRequest): boolean {
  return /\/compact\/?(?:\?|$)/.test(path)
}

/** Such a request gets the step's text inside the compaction item, and no message. */
export function asksForCompaction({ parsed }: RenderContext): boolean {
  return parsed.side === 'compaction'
}

/** `''` for an item that no mock made. */
export function summaryIn({ encrypted_content: content }: Record<string, unknown>): string {
  const text = Buffer.from(String(content), 'base64').toString()
  return text.startsWith(MARK) ? text.slice(MARK.length) : ''
}

export function sinceCompaction(items: readonly StoredItem[]): readonly StoredItem[] {
  return items.slice(
    Math.max(
      items.findLastIndex(({ type }) => type === 'compaction'),
      0,
    ),
  )
}
