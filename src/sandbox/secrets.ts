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
const PLAIN_VARIABLE =
  /^(?:DEBUG|CI|TZ|LANG|LANGUAGE|LC_\w+|TERM|SHELL|USER|LOGNAME|EDITOR|DISPLAY|NODE_(?:ENV|OPTIONS|DEBUG)|\w*(?:PATH|LOG_LEVEL)|\w+_(?:HOME|DIR|VERSION|MODEL|REGION))$/i

/** `NAME=value`, `--name=value` and `?name=value`, or a name with a value in quotes, as in JSON, YAML and TOML. */
const PAIR = /(?<![\w-])([\w-]{1,80})(?:=(?!["'])([^\s&;]+)|["']?\s?[:=]\s?(?:"([^"\n]+)"|'([^'\n]+)'))/g
const URL_PASSWORD = /:\/\/[^\s/@:]{0,200}:([^\s/@]{1,200})@/g

/** The strings in this value that stand under a name which says that they are secret, at any depth. */
export function findSecrets(value: unknown, isSecret = false, seen = new Set<unknown>()): string[] {
  if (typeof value === 'string') return [...(isSecret ? withAndWithoutScheme(value) : []), ...findInText(value)]
  if (value instanceof URL) return findInText(value.href)
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return []
  const within = new Set(seen).add(value)
  if (Array.isArray(value))
    return value.flatMap((item, index) => findSecrets(item, isSecret || isSecretFlag(value[index - 1]), within))
  return Object.entries(value).flatMap(([name, item]) => findSecrets(item, isSecret || isSecretName(name), within))
}

/** A variable that a test takes from the user's shell counts as secret, unless its name or value shows that it is not. */
export function isPlainVariable(name: string, value: string): boolean {
  return PLAIN_VARIABLE.test(name) || (isAbsolute(value) && existsSync(value))
}

function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) || /[a-z]Key$|(?:[Ss]ecret|[Tt]oken)Value$/.test(name)
}

function isSecretFlag(argument: unknown): boolean {
  return typeof argument === 'string' && /^--?[\w-]+$/.test(argument) && isSecretName(argument)
}

// A program may print the token of an Authorization header without its scheme.
function withAndWithoutScheme(value: string): string[] {
  return [value.trim(), ...(/^(?:Bearer|Basic|Token) +(\S+)$/i.exec(value)?.slice(1) ?? [])]
}

function findInText(text: string): string[] {
  const pairs = [...text.matchAll(PAIR)].filter(([, name]) => isSecretName(name as string))
  return [
    ...pairs.flatMap(([, , bare, double, single]) => withAndWithoutScheme((bare ?? double ?? single) as string)),
    ...[...text.matchAll(URL_PASSWORD)].map(([, password]) => password as string),
  ]
}
