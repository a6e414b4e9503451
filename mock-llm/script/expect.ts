import { isRecord, show } from '../values.ts'

/** What one option accepts, in words and as a test. */
export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean]

export const STRING: Rule = ['a string', (value) => typeof value === 'string']
export const BOOLEAN: Rule = ['true or false', (value) => typeof value === 'boolean']
export const FUNCTION: Rule = ['a function', (value) => typeof value === 'function']

export function refuse(place: string, expected: string, got: string, fix?: string): never {
  throw new TypeError(`${place}: expected ${expected}, but got ${got}.${fix ? ` ${fix}` : ''}`)
}

/** Every field is optional, and an unknown one is a mistake. */
export function checkFields(value: unknown, rules: Readonly<Record<string, Rule>>, place: string): void {
  const names = Object.keys(rules).join(', ')
  if (!isRecord(value)) refuse(place, `an object with any of ${names}`, show(value))
  for (const [name, field] of Object.entries(value)) {
    if (!Object.hasOwn(rules, name)) refuse(place, `any of ${names}`, show(name), 'Rename or remove it.')
    const [expected, accepts] = rules[name] as Rule
    if (field !== undefined && !accepts(field)) refuse(place, `${name} to be ${expected}`, show(field))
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
