import { tmpdir } from 'node:os'
import { dirname, parse } from 'node:path'
import { pathToFileURL } from 'node:url'
import { userHome } from '../process/user-home.ts'

const MASK = '***'
const SECRET_WORD =
  '(?:authorization|cookie|api[-_]?key|(?:access|secret|private)[-_]?key|token|secret|passw(?:or)?d|credentials?)'
const SECRET_FIELD = new RegExp(`${SECRET_WORD}$`, 'i')
const SECRET_VARIABLE = new RegExp(`(?:${SECRET_WORD}|_KEY)(?:$|_)`, 'i')
// A shorter value, such as "true", would be found all over.
const SHORTEST_SECRET = 8

// Where a word starts, also after an escaped line break or a colour code.
const START = String.raw`(?<=^|\W|\\[nrt]|\[[\d;]{0,20}m)`
// Messages shorten long values before they get here: with an ellipsis, at a line's end, or inside a call's brackets.
const AFTER_CUT_SECRET = [')', '\n', undefined]
// With no ellipsis after it, a shorter start may be an ordinary word.
const SHORTEST_UNMARKED_CUT = 12

const SHAPES: readonly [RegExp, string][] = [
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-(?!-)[^-]*){0,20}(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?/g,
    MASK,
  ],
  [
    new RegExp(
      String.raw`${START}(?:(?:sk-|gh[pousr]_|github_pat_|xox[abprs]-|AIza|glpat-)[\w-]{16,}|npm_[A-Za-z\d]{30,}|AKIA[A-Z\d]{16}\b)`,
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

/** Takes keys, auth headers and this machine's paths out of whatever is written down. */
export class Redactor {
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
    this.learn(process.env)
  }

  /** Hides, from now on, the values of those variables whose names say that they are secret. */
  learn(env: Readonly<Record<string, string | undefined>>): void {
    for (const [name, value = ''] of Object.entries(env)) {
      if (!SECRET_VARIABLE.test(name) || value.length < SHORTEST_SECRET || this.#names.has(value)) continue
      for (const form of [value, JSON.stringify(value).slice(1, -1)]) this.#names.set(form, MASK)
    }
    const literal = (text: string): string =>
      text.replace(/[^\w/]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
    // A folder at the root, such as /app, is also the end of many other paths.
    const path = (form: string): string =>
      `${form.lastIndexOf('/') === 0 ? `${START}(?<![.])` : ''}${literal(form)}(?![\\w-])`
    // The longest first, since one folder may lie in another. A path must end where a name ends: /root is not in /roots.
    const forms = [...this.#names].sort(([a], [b]) => b.length - a.length)
    this.#known = new RegExp(
      forms.map(([form, name]) => (name === MASK ? literal(form) : path(form))).join('|') || '(?!)',
      'g',
    )
  }

  text(text: string): string {
    let clean = text.replace(this.#known, (form) => this.#names.get(form) as string)
    for (const [form, name] of this.#names) clean = hideCut(clean, form, name)
    for (const [shape, mask] of SHAPES) clean = clean.replace(shape, mask)
    return clean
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
