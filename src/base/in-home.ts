import { isAbsolute, join, normalize, sep } from 'node:path'
import { formatValue } from './format.ts'

const PLACEHOLDER = '<troupe-scratch-home>'

/**
 * A path in the scratch home, for options that are written before there is one. It can be part of a longer string.
 *
 * @example
 * const host = pi({ env: { MAIL_DIR: inHome('mail') }, args: [`--log=${inHome('mail.log')}`] })
 */
export function inHome(path = '.'): string {
  if (typeof path !== 'string' || isAbsolute(path) || normalize(path).split(sep)[0] === '..')
    throw new TypeError(`inHome() takes a relative path that stays in the scratch home, got ${formatValue(path)}.`)
  return join(PLACEHOLDER, path)
}

/** The value with the real path in place of each `inHome()`, in plain objects and arrays too. Without one, the value itself. */
export function placeInHome<T>(value: T, home: string, parents: readonly unknown[] = []): T {
  if (typeof value === 'string') return value.replaceAll(PLACEHOLDER, () => home) as T
  const isPlain = Array.isArray(value) || (value && Object.getPrototypeOf(value) === Object.prototype)
  if (!isPlain || parents.includes(value)) return value
  const entries = Object.entries(value as object)
  const placed = entries.map((entry) => entry.map((part) => placeInHome(part, home, [...parents, value])))
  if (placed.every((entry, index) => entry.every((part, at) => Object.is(part, entries[index]?.[at])))) return value
  return (Array.isArray(value) ? placed.map(([, item]) => item) : Object.fromEntries(placed)) as T
}
