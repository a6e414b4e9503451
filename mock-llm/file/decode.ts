import { refuseAt, type Source } from './mistake.ts'

/** Reads UTF-8 and UTF-16, with or without a BOM, and with any line ends. */
export function decodeSource(file: string, bytes: Uint8Array): Source {
  const encoding = detectEncoding(bytes)
  const decode = (fatal: boolean): string =>
    // Tools that add a BOM without looking leave two.
    new TextDecoder(encoding, { fatal })
      .decode(bytes)
      .replace(/^\uFEFF+/, '')
      .replace(/\r+\n|\r/g, '\n')
  const refuse = (text: string, mark: string, got: string): never =>
    refuseAt({ file, text }, text.indexOf(mark), [], `expected UTF-8 or UTF-16 text, but got ${got}. Save it as UTF-8.`)

  let text: string
  try {
    text = decode(true)
  } catch {
    return refuse(decode(false), '\uFFFD', 'bytes in another encoding')
  }
  return text.includes('\0') ? refuse(text, '\0', 'a NUL byte') : { file, text }
}

// JSON and YAML begin with an ASCII character, so without a BOM its zero byte tells the order.
function detectEncoding([first, second]: Uint8Array): string {
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return (first === 0xff && second === 0xfe) || second === 0 ? 'utf-16le' : 'utf-8'
}
