import { createRequire } from 'node:module'

/** The text of a file that a user has saved, with line ends as `\n`. It is UTF-8, unless a byte order mark says UTF-16. */
export function decodeText(bytes: Uint8Array, file: string): string {
  // Loaded here, because most test files read no such file.
  const { getBOMEncoding } = createRequire(import.meta.url)('@exodus/bytes/encoding-lite.js')
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)
    if (!text.includes('\0')) return text.replace(/\r*\n|\r/g, '\n')
  } catch {}
  throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`)
}
