import { homedir, tmpdir } from 'node:os'
import { dirname, parse } from 'node:path'
import { pathToFileURL } from 'node:url'

const MASK = '***'
const SECRET_WORD =
  '(?:authorization|cookie|api[-_]?key|(?:access|secret|private)[-_]?key|token|secret|passw(?:or)?d|credentials?)'
const SECRET_FIELD = new RegExp(`${SECRET_WORD}$`, 'i')
const SECRET_VARIABLE = new RegExp(`(?:${SECRET_WORD}|_KEY)(?:$|_)`, 'i')
// A shorter value, such as "true", would be found all over.
const SHORTEST_SECRET = 8

const SHAPES: readonly [RegExp, string][] = [
  [/-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?/g, MASK],
  [/\b(?:sk-|gh[pousr]_|github_pat_|xox[abprs]-|AIza|npm_|glpat-)[\w-]{16,}|\bAKIA[A-Z\d]{16}\b/g, MASK],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g, MASK],
  [/\b(Bearer |authorization\\?["']?[:=] ?\\?["']?Basic )[\w.~+/=-]{6,}/gi, `$1${MASK}`],
  [/(:\/\/)[^\s/@:]{1,200}:[^\s/@]{1,200}@/g, `$1${MASK}@`],
  [
    new RegExp(
      `((?:${SECRET_WORD}|[?&]key)\\\\?["']?(?:=|: ?)\\\\?["']?)(?!Bearer |Basic )[^\\s"'&\\\\,;]{${SHORTEST_SECRET},}`,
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
      '~': homedir(),
      '<project>': process.cwd(),
    }
    for (const [name, path] of Object.entries({ ...machine, ...places })) {
      if (path === parse(path).root || path === '/tmp' || path === '/usr/bin') continue
      // As it is, in a file URL, and inside JSON that is itself in a string.
      for (const form of [path, pathToFileURL(path).pathname, JSON.stringify(path).slice(1, -1)])
        this.#names.set(form, name)
    }
    this.learn(process.env)
  }

  /** Hides, from now on, the values of those variables whose names say that they are secret. */
  learn(env: Readonly<Record<string, string | undefined>>): void {
    for (const [name, value = ''] of Object.entries(env)) {
      if (SECRET_VARIABLE.test(name) && value.length >= SHORTEST_SECRET && !this.#names.has(value))
        this.#names.set(value, MASK)
    }
    const literal = (text: string): string =>
      text.replace(/[^\w/]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
    // The longest first, since one folder may lie in another. A path must end where a name ends: /root is not in /roots.
    const forms = [...this.#names].sort(([a], [b]) => b.length - a.length)
    this.#known = new RegExp(
      forms.map(([form, name]) => literal(form) + (name === MASK ? '' : '(?![\\w-])')).join('|') || '(?!)',
      'g',
    )
  }

  text(text: string): string {
    let clean = text.replace(this.#known, (form) => this.#names.get(form) as string)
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
