/** The text of a message or a tool result, which is a string or a list of blocks. */
export function textOf(content?: string | readonly { type?: string; text?: string }[] | null): string {
  if (typeof content === 'string') return content
  return (content ?? []).flatMap(({ type, text }) => (type === 'text' ? (text ?? []) : [])).join('\n')
}
