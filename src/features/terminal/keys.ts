import { formatValue } from '../../base/format.ts'

const ESC = '\x1b'
const PLAIN = { Enter: '\r', Tab: '\t', Escape: ESC, Backspace: '\x7f', Space: ' ' }
const CURSOR = { ArrowUp: 'A', ArrowDown: 'B', ArrowRight: 'C', ArrowLeft: 'D', Home: 'H', End: 'F' }
const LETTERED = { ...CURSOR, F1: 'P', F2: 'Q', F3: 'R', F4: 'S' }
const EDITING = { Insert: 2, Delete: 3, PageUp: 5, PageDown: 6 }
const NUMBERED = { ...EDITING, F5: 15, F6: 17, F7: 18, F8: 19, F9: 20, F10: 21, F11: 23, F12: 24 }

/** A named key or one character, after any of `Ctrl+`, `Alt+` and `Shift+`. */
export type Key = keyof typeof PLAIN | keyof typeof LETTERED | keyof typeof NUMBERED | (string & {})

/** What xterm sends for a key. `applicationCursor` is the mode in which a program gets another form of the cursor keys. */
export function encodeKey(key: Key, applicationCursor: boolean): string {
  const [, held = '', name = ''] = (typeof key === 'string' && /^((?:(?:Ctrl|Alt|Shift)\+)*)(.+)$/u.exec(key)) || []
  const [shift, alt, ctrl] = ['Shift', 'Alt', 'Ctrl'].map((modifier) => held.includes(modifier))
  const code = 1 + Number(shift) + 2 * Number(alt) + 4 * Number(ctrl)

  const letter = lookUp(LETTERED, name)
  if (letter && held) return `${ESC}[1;${code}${letter}`
  if (letter) return `${ESC}${name in CURSOR && !applicationCursor ? '[' : 'O'}${letter}`
  const number = lookUp(NUMBERED, name)
  if (number) return `${ESC}[${number}${held && `;${code}`}~`

  let sent = lookUp(PLAIN, name) ?? ([...name].length === 1 ? name : undefined)
  if (sent === undefined) {
    const names = Object.keys({ ...PLAIN, ...LETTERED, ...NUMBERED }).join(', ')
    throw new TypeError(
      `There is no key ${formatValue(key)}. A key is one character or one of ${names}, ` +
        'after any of Ctrl+, Alt+ and Shift+. For text, use type().',
    )
  }
  if (ctrl) sent = !shift && /^[ @-_a-z]$/.test(sent) ? String.fromCharCode(sent.charCodeAt(0) & 0x1f) : undefined
  else if (shift) sent = name === 'Tab' ? `${ESC}[Z` : /^\p{L}$/u.test(sent) ? sent.toUpperCase() : undefined
  if (sent === undefined) throw new TypeError(`A terminal has no code of its own for ${key}. Press another key.`)
  return alt ? ESC + sent : sent
}

export function encodeText(text: string): string {
  if (typeof text !== 'string') throw new TypeError(`A terminal takes text as a string, got ${formatValue(text)}.`)
  return text.replace(/\r?\n/g, '\r')
}

/** An Escape in the text is replaced, because it could end the paste early and turn the rest into keystrokes. */
export function encodePaste(text: string, bracketed: boolean): string {
  const body = encodeText(text).replaceAll(ESC, '␛')
  return bracketed ? `${ESC}[200~${body}${ESC}[201~` : body
}

function lookUp<V>(table: Record<string, V>, name: string): V | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined
}
