/** Whether `text` has what was declared in order, with anything in the place of each variable. */
export function couldExpandTo(declared: string, text: string): boolean {
  const [first = '', ...rest] = declared.split(/\$\{[^}]*\}|\$\w+/)
  if (rest.length === 0) return declared === text
  let index = text.startsWith(first) ? first.length : -1
  for (const part of rest) {
    const at = index === -1 ? -1 : text.indexOf(part, index)
    index = at === -1 ? -1 : at + part.length
  }
  return index !== -1 && text.endsWith(rest.at(-1) as string)
}
