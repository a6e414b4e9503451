// Finds the secrets in what a test gives to a troupe: variables, options, arguments and the text of files.
import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'

export const SECRET_WORD =
  '(?:authorization|cookie|api[-_]?key|(?:access|secret|private)[-_]?key|token|secret|passw(?:or)?d|passphrase|credentials?)'
/** A shorter value, such as "true", would be found all over. */
export const SHORTEST_SECRET = 8

const SECRET_NAME = new RegExp(
  `(?:${SECRET_WORD}|_KEY)(?:$|_)|(?:^|[-_])(?:pass|pat|dsn|secrets|auth)$|[-_]pwd$|webhook(?:[-_]?url)?$`,
  'i',
)
/** Unlike `sortKey` or `auth`, such a name leaves no doubt. */
const SURE_NAME = new RegExp(`${SECRET_WORD}$|(?:^|[-_])pass$`, 'i')
/** A short value that is no word and no number, and so is not found all over. */
export const SHORT_SECRET: RegExp = /^(?=.*[a-z])(?=.*[\d!#$%&*?@^])\S{5,7}$/i
const PUBLIC_NAME = /(?:ids?|sha\d*|hash|commit|rev|revision|ref|digest|checksum|integrity|session|seed)$/i
const PLAIN_VARIABLE =
  /^(?:DEBUG|CI|TZ|LANG|LANGUAGE|LC_\w+|TERM|SHELL|USER|LOGNAME|EDITOR|DISPLAY|NODE_(?:ENV|OPTIONS|DEBUG)|\w*(?:PATH|LOG_LEVEL)|\w+_(?:HOME|DIR|VERSION|MODEL|REGION))$/i

/** `NAME=value`, `--name=value` and `?name=value`, or a name with a value in quotes, as in JSON, YAML and TOML. */
const PAIR = /(?<![\w-])([\w-]{1,80})(?:=(?!["'])([^\s&;]+)|["']?\s?[:=]\s?(?:"([^"\n]+)"|'([^'\n]+)'))/g
const URL_PASSWORD = /:\/\/[^\s/@:]{0,200}:([^\s/@]{1,200})@/g

/** The strings in this value that stand under a name which says that they are secret, at any depth. */
export function findSecrets(value: unknown): string[] {
  return stringsIn(value).flatMap(([text, names]) => [...secretsUnder(names, text), ...findInText(text)])
}

/** Only those whose own field leaves no doubt, for a value such as a model's call, which may have source code in it. */
export function findSecretFields(value: unknown): string[] {
  return stringsIn(value).flatMap(([text, names]) =>
    SURE_NAME.test(names.at(-1) ?? '') ? secretsUnder(names, text) : [],
  )
}

/** The strings that look like generated keys, unless their name says that they are ids or hashes. */
export function findGeneratedKeys(value: unknown): string[] {
  return stringsIn(value).flatMap(([text, names]) =>
    looksGenerated(text) && !PUBLIC_NAME.test(names.at(-1) ?? '') ? text : [],
  )
}

/** A variable that a test takes from the user's shell counts as secret, unless its name or value shows that it is not. */
export function isPlainVariable(name: string, value: string): boolean {
  return PLAIN_VARIABLE.test(name) || (isAbsolute(value) && existsSync(value))
}

function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) || /[a-z]Key$|(?:[Ss]ecret|[Tt]oken)Value$/.test(name)
}

/** Each string, with the names of the fields and the flag under which it stands, the nearest last. */
function stringsIn(value: unknown, names: string[] = [], seen = new Set<unknown>()): [string, string[]][] {
  if (typeof value === 'string') return [[value, names]]
  if (value instanceof URL) return [[value.href, []]]
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return []
  const within = new Set(seen).add(value)
  if (Array.isArray(value))
    return value.flatMap((item, at) =>
      stringsIn(item, isFlag(value[at - 1]) ? [...names, value[at - 1]] : names, within),
    )
  return Object.entries(value).flatMap(([name, item]) => stringsIn(item, [...names, name], within))
}

function isFlag(argument: unknown): boolean {
  return typeof argument === 'string' && /^--?[\w-]+$/.test(argument)
}

function secretsUnder(names: readonly string[], text: string): string[] {
  if (!names.some(isSecretName)) return []
  return withAndWithoutScheme(text).filter(
    (each) => each.length >= SHORTEST_SECRET || SURE_NAME.test(names.at(-1) as string),
  )
}

// Random letters and digits change between upper case, lower case and digits far more often than a name does.
function looksGenerated(text: string): boolean {
  if (!/^\w[\w+/=.-]{19,500}$/.test(text)) return false
  const [run = ''] = (text.match(/[A-Za-z\d]+/g) ?? []).sort((a, b) => b.length - a.length)
  const kinds = run.match(/[A-Z]+|[a-z]+|\d+/g) ?? []
  const isHex = run.length >= 32 && /^[\da-f]+$/i.test(run)
  return (
    !/\.[a-z]{2,4}$/.test(text) &&
    /\d/.test(run) &&
    (isHex || (run.length >= 16 && kinds.length > 0.45 * run.length && /[A-Z]/.test(run) && /[a-z]/.test(run)))
  )
}

// A program may print the token of an Authorization header without its scheme.
function withAndWithoutScheme(value: string): string[] {
  return [value.trim(), ...(/^(?:Bearer|Basic|Token) +(\S+)$/i.exec(value)?.slice(1) ?? [])]
}

function findInText(text: string): string[] {
  return [
    ...[...text.matchAll(PAIR)].flatMap(([, name, bare, double, single]) =>
      secretsUnder([name as string], (bare ?? double ?? single) as string),
    ),
    ...[...text.matchAll(URL_PASSWORD)].map(([, password]) => password as string),
  ]
}
