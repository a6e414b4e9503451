export type Path = readonly PropertyKey[]

/** A file's name and its text, with line ends as `\n`. */
export interface Source {
  readonly file: string
  readonly text: string
}

/** Throws `file:line:column: path: message`, the form that editors and terminals link. */
export function refuseAt({ file, text }: Source, offset: number, path: Path, message: string): never {
  const lines = text.slice(0, offset).split('\n')
  const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('')
  const position = `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`
  throw new Error([position, place.replace(/^\./, ''), message].filter(Boolean).join(': '))
}

/** The fix for what copying from a web page or a chat has left in a line. */
export function findPasteMark(line: string): string | undefined {
  if (line.startsWith('```')) return 'Remove the Markdown fence.'
  return line.includes('\u00A0') ? 'The line has a no-break space: type a plain one.' : undefined
}
