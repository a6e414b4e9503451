import { formatValue } from '../events/format.ts'

/** What an option must be, in words and as a test. */
export type Rule = readonly [expected: string, test: (value: unknown) => boolean]

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const aString: Rule = ['a string', (value) => typeof value === 'string' && value !== '']
export const aBoolean: Rule = ['true or false', (value) => typeof value === 'boolean']
export const aFunction: Rule = ['a function', (value) => typeof value === 'function']
export const aDuration: Rule = ['a number of milliseconds above 0', (value) => typeof value === 'number' && value > 0]
export const anEnv: Rule = [
  'an object of strings',
  (value) => isObject(value) && Object.values(value).every((item) => item === undefined || typeof item === 'string'),
]

export function arrayOf(expected: string, test: (item: unknown) => boolean): Rule {
  return [`an array of ${expected}`, (value) => Array.isArray(value) && value.every(test)]
}

export function oneOf(...choices: readonly unknown[]): Rule {
  return [`one of ${choices.map(formatValue).join(', ')}`, (value) => choices.includes(value)]
}

/** Rejects an option that is unknown or of the wrong kind. Each may be left out. */
export function checkOptions(where: string, options: unknown, rules: Readonly<Record<string, Rule>>): void {
  if (!isObject(options)) throw new TypeError(`${where}: expected an object of options, got ${formatValue(options)}.`)
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, key)) {
      throw new TypeError(`${where}: there is no option '${key}'. The options are: ${Object.keys(rules).join(', ')}.`)
    }
    const [expected, test] = rules[key] as Rule
    if (value !== undefined && !test(value)) {
      throw new TypeError(`${where}: '${key}' must be ${expected}, got ${formatValue(value)}.`)
    }
  }
}
