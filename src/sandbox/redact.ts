import { tmpdir } from 'node:os'
import { dirname, parse } from 'node:path'
import { pathToFileURL } from 'node:url'
import { stripVTControlCharacters } from 'node:util'
import { userHome } from '../process/user-home.ts'
import { findSecrets, SECRET_WORD, SHORT_SECRET, SHORTEST_SECRET } from './secrets.ts'

const MASK = '***'
const SECRET_FIELD = new RegExp(`${SECRET_WORD}$`, 'i')

// Where a word starts, also after an escaped line break or a colour code.
const START = String.raw`(?<=^|\W|\\[nrt]|\[[\d;]{0,20}m)`
// A folder at the root, such as /app, is also the end of other paths and of tags such as </app>. So it counts only here.
const PATH_START = String.raw`(?<=^|[\s"'\x60=:,;([{]|:\/\/|\\[nrt]|\[[\d;]{0,20}m)`
// Messages shorten long values before they get here: with an ellipsis, at a line's end, or inside a call's brackets.
const AFTER_CUT_SECRET = [')', '\n', undefined]
// With no ellipsis after it, a shorter start may be an ordinary word.
const SHORTEST_UNMARKED_CUT = 12

// A line break, with the padding and the box-drawing characters on both sides of it.
const ROW_BREAK = /[ |\u2500-\u259f]*\n[ |\u2500-\u259f]*/g

const SHAPES: readonly [RegExp, string][] = [
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-(?!-)[^-]*){0,20}(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?/g,
    MASK,
  ],
  [
    new RegExp(
      String.raw`${START}(?:(?:sk-|gh[pousr]_|github_pat_|xox[abprs]-|AIza|glpat-)[\w-]{16,}|(?:npm|hf|gsk|whsec|[sr]k_live|[sr]k_test)_[A-Za-z\d]{24,}|A[KS]IA[A-Z\d]{16}\b)`,
      'g',
    ),
    MASK,
  ],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g, MASK],
  [/(authorization\\?["']?[:=] ?\\?["']?(?:Bearer|Basic|Token) )[\w.~+/=-]{6,}/gi, `$1${MASK}`],
  // Without the header's name, a plain word after "bearer" is prose.
  [/\b([Bb]earer |BEARER )(?![a-z]{1,15}\.?(?![\w.~+/=-]))[\w.~+/=-]{6,}/g, `$1${MASK}`],
  [/(:\/\/)[^\s/@:]{0,200}:[^\s/@]{1,200}@/g, `$1${MASK}@`],
  [
    new RegExp(
      `((?:${SECRET_WORD}|[?&]key)\\\\?["']?(?:=|: ?| = (?=\\\\?["']))\\\\?["']?)[^\\s"'&\\\\,;]{${SHORTEST_SECRET},}`,
      'gi',
    ),
    `$1${MASK}`,
  ],
]

/** Takes keys, auth headers and this machine's paths out of whatever is printed or stored. */
export class Redactor {
  /** What stands in place of each spelling of a secret or a folder. */
  readonly #names = new Map<string, string>()
  #known = /(?!)/g

  /** `places` has a name for each folder to hide, next to the ones that every machine has. */
  constructor(places: Readonly<Record<string, string>>) {
    const machine = {
      '<node>': dirname(process.execPath),
      '<tmp>': tmpdir(),
      '~': userHome(),
      '<project>': process.cwd(),
    }
    for (const [name, path] of Object.entries({ ...machine, ...places })) {
      if (!path || path === parse(path).root || path === '/tmp' || path === '/usr/bin') continue
      // As it is, in a file URL, and inside JSON that is itself in a string.
      for (const form of [path, pathToFileURL(path).pathname, JSON.stringify(path).slice(1, -1)])
        this.#names.set(form, name)
    }
    this.#compile()
    this.learn(process.env)
  }

  /** Hides, from now on, what `findSecrets` finds in these variables, options or arguments. */
  learn(given: unknown): void {
    this.hide(findSecrets(given))
  }

  /** Hides these values from now on, and each line of one that has several, since output is logged line by line. */
  hide(secrets: readonly string[]): void {
    const fresh = secrets
      .flatMap((secret) => [secret, ...(secret.includes('\n') ? secret.split('\n').map((line) => line.trim()) : [])])
      .filter((secret) => (secret.length >= SHORTEST_SECRET || SHORT_SECRET.test(secret)) && !this.#names.has(secret))
    for (const secret of fresh)
      for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())])
        this.#names.set(form, MASK)
    if (fresh.length > 0) this.#compile()
  }

  /** The text without secrets and without this machine's paths. */
  text(text: string): string {
    return this.#replace(text, () => true)
  }

  /** The text without secrets. Paths stay, so that a user can follow them. */
  withoutSecrets(text: string): string {
    // The colours of a diff can split a secret.
    const plain = stripVTControlCharacters(text)
    const clean = this.#replace(plain, (name) => name === MASK)
    return clean === plain ? text : clean
  }

  /** A screen without the known secrets that its program has broken over several rows, also inside a frame. */
  acrossRows(screen: string): string {
    const secrets = [...this.#names].flatMap(([form, name]) =>
      name === MASK && form.length >= SHORTEST_SECRET ? form : [],
    )
    const joined = screen.replace(ROW_BREAK, '')
    return secrets
      .filter((secret) => joined.includes(secret))
      .reduce((text, secret) => {
        const broken = new RegExp(secret.split('').map(literal).join(`(?:${ROW_BREAK.source})?`), 'g')
        return text.replace(broken, (found) => MASK + (found.match(ROW_BREAK) ?? []).map((gap) => gap + MASK).join(''))
      }, screen)
  }

  /** Takes the secrets out of an error and its causes, in place, and returns it. */
  error<T>(error: T, seen = new Set<unknown>()): T {
    if (typeof error !== 'object' || error === null || seen.has(error)) return error
    seen.add(error)
    for (const key of Object.getOwnPropertyNames(error)) {
      const value: unknown = Reflect.get(error, key)
      if (typeof value === 'string') Reflect.set(error, key, this.withoutSecrets(value))
      else if (key === 'cause' || key === 'errors') for (const inner of [value].flat()) this.error(inner, seen)
    }
    return error
  }

  json(value: unknown): string {
    return JSON.stringify(value, (key, item) => {
      if (typeof item === 'string') return item !== '' && SECRET_FIELD.test(key) ? MASK : this.text(item)
      if (typeof item === 'bigint') return String(item)
      if (typeof item !== 'object' || item === null || Array.isArray(item)) return item
      // Hosts also keep things by path.
      const hasPath = Object.keys(item).some((name) => /[\\/]/.test(name))
      return hasPath ? Object.fromEntries(Object.entries(item).map(([name, each]) => [this.text(name), each])) : item
    })
  }

  #replace(text: string, isWanted: (name: string) => boolean): string {
    let clean = text.replace(this.#known, (form) => {
      const name = this.#names.get(form) as string
      return isWanted(name) ? name : form
    })
    for (const [form, name] of this.#names) if (isWanted(name)) clean = hideCut(clean, form, name)
    for (const [shape, mask] of SHAPES) clean = clean.replace(shape, mask)
    return clean
  }

  #compile(): void {
    // A path must end where a name ends: /root is not in /roots.
    const path = (form: string): string => `${form.lastIndexOf('/') === 0 ? PATH_START : ''}${literal(form)}(?![\\w-])`
    const secret = (form: string): string =>
      form.length < SHORTEST_SECRET ? `${START}${literal(form)}(?!\\w)` : literal(form)
    // The longest first, since one folder may lie in another.
    const forms = [...this.#names].sort(([a], [b]) => b.length - a.length)
    this.#known = new RegExp(
      forms.map(([form, name]) => (name === MASK ? secret(form) : path(form))).join('|') || '(?!)',
      'g',
    )
  }
}

/** The source of a RegExp that matches this text. */
function literal(text: string): string {
  return text.replace(/[^\w/]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** Replaces the start of `form` wherever its rest was cut off. */
function hideCut(text: string, form: string, name: string): string {
  const head = form.slice(0, SHORTEST_SECRET)
  let clean = ''
  let done = 0
  for (let at = text.indexOf(head); at !== -1; at = text.indexOf(head, Math.max(at + 1, done))) {
    let length = head.length
    while (length < form.length && text[at + length] === form[length]) length++
    const next = text[at + length]
    const isCut = next === '…' || (name === MASK && length >= SHORTEST_UNMARKED_CUT && AFTER_CUT_SECRET.includes(next))
    if (length === form.length || !isCut) continue
    clean += text.slice(done, at) + name
    done = at + length
  }
  return clean + text.slice(done)
}
