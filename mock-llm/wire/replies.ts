import type { Frames, Part, ProviderError, Target } from './format.ts'

// Fixed, so that the same script gives the same bytes on every run.
export const CREATED = 1_700_000_000
export const EVENT_STREAM = 'text/event-stream; charset=utf-8'
export const OVERFLOW = 'context_length_exceeded'

/** Joins neighbouring parts of text, or of reasoning, as a provider sends them in one block. */
export function joinParts(parts: readonly Part[]): Part[] {
  const blocks: Part[] = []
  for (const part of parts) {
    const last = blocks.at(-1)
    if (last && continues(last, part))
      blocks[blocks.length - 1] = { ...last, text: last.text + part.text, chunks: [...last.chunks, ...part.chunks] }
    else blocks.push(part)
  }
  return blocks
}

/** `index` counts the blocks of `joinParts()`. Calls come in the order of the stream. */
export interface BlockWriter {
  open(index: number): string[]
  delta(index: number, chunk: string): string
  close(index: number): string[]
}

/** Text stays open until something else follows, so that a stream held or broken after it stops in mid-block. */
export function streamBlocks(parts: readonly Part[], writer: BlockWriter): Pick<Frames, 'parts' | 'closing'> {
  let index = -1
  let open: Part | undefined
  const frames = parts.map((part) => {
    const start = open && continues(open, part) ? [] : [...(open ? writer.close(index) : []), ...writer.open(++index)]
    open = part.type === 'toolCall' ? undefined : part
    const deltas = part.chunks.map((chunk) => writer.delta(index, chunk))
    return start.concat(deltas, open ? [] : writer.close(index))
  })
  return { parts: frames, closing: open ? writer.close(index) : [] }
}

function continues(last: Part, next: Part): boolean {
  return last.type === next.type && next.type !== 'toolCall'
}

export function namedEvent(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`
}

/** `tooLong` is the provider's wording of a context overflow, since many hosts recognise one only by its message. */
export function wordError({ status, message, code }: ProviderError, tooLong: string): string {
  return message || (code === OVERFLOW ? tooLong : `HTTP ${status} error.`)
}

/** Lists one model, and describes any that is asked for by name. */
export function answerModelRoute(
  { method, pathname }: Target,
  describe: (id: string) => object,
  list: (model: object) => object,
): object | undefined {
  const match = method === 'GET' ? /\/models(?:\/([^/:]+))?$/.exec(pathname) : null
  if (!match) return undefined
  return match[1] ? describe(decodeURIComponent(match[1])) : list(describe('mock'))
}

export function isPostTo({ method, pathname }: Target, end: string): boolean {
  return method === 'POST' && pathname.endsWith(end)
}
