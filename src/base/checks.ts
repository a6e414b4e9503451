import { isRecord, show } from './values.ts'

/** What one option accepts, in words and as a test. */
export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean]

export const STRING: Rule = ['a string', (value) => typeof value === 'string']
export const aBoolean: Rule = ['true or false', (value) => typeof value === 'boolean']
export const aFunction: Rule = ['a function', (value) => typeof value === 'function']

export function refuse(place: string, expected: string, got: string, fix?: string): never {
  throw new TypeError(`${place}: expected ${expected}, but got ${got}.${fix ? ` ${fix}` : ''}`)
}

/** The message for each kind of mistake. `names` lists the fields that exist. */
export interface Wording {
  notAnObject(value: unknown, names: string): string
  unknown(name: string, names: string): string
  wrong(name: string, expected: string, value: unknown): string
}

const WORDING: Wording = {
  notAnObject: (value, names) => `expected an object with any of ${names}, but got ${show(value)}.`,
  unknown: (name, names) => `expected any of ${names}, but got ${show(name)}. Rename or remove it.`,
  wrong: (name, expected, value) => `expected ${name} to be ${expected}, but got ${show(value)}.`,
}

/** Throws for a field that is unknown or of the wrong kind. Each may be left out. */
export function checkFields(value: unknown, rules: Readonly<Record<string, Rule>>, place: string, say = WORDING): void {
  const names = Object.keys(rules).join(', ')
  if (!isRecord(value)) throw new TypeError(`${place}: ${say.notAnObject(value, names)}`)
  for (const [name, field] of Object.entries(value)) {
    if (!Object.hasOwn(rules, name)) throw new TypeError(`${place}: ${say.unknown(name, names)}`)
    const [expected, accepts] = rules[name] as Rule
    if (field !== undefined && !accepts(field)) throw new TypeError(`${place}: ${say.wrong(name, expected, field)}`)
  }
}

/** Refuses what `JSON.stringify` would throw on or silently turn into something else. */
export function checkJson(value: unknown, path: string, place: string, parents: readonly unknown[] = []): void {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return

  const fail = (got: string): never =>
    refuse(place, `${path} to be JSON`, got, 'Use strings, finite numbers, booleans, null, arrays and plain objects.')
  if (parents.includes(value)) fail('a circular reference')
  const inner = [...parents, value]

  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) checkJson(item, `${path}[${index}]`, place, inner)
  } else if (isRecord(value) && typeof value.toJSON === 'function') {
    checkJson(value.toJSON(), path, place, inner)
  } else if (Object.prototype.toString.call(value) === '[object Object]') {
    for (const [key, item] of Object.entries(value as object)) {
      if (item !== undefined) checkJson(item, `${path}.${key}`, place, inner)
    }
  } else {
    fail(show(value))
  }
}
