import { checkFields, type Rule, type Wording } from './checks.ts'
import { formatValue } from './format.ts'
import { isRecord } from './values.ts'

export { aBoolean, aFunction, type Rule } from './checks.ts'

export const aString: Rule = ['a string', (value) => typeof value === 'string' && value !== '']
export const aDuration: Rule = ['a number of milliseconds above 0', (value) => typeof value === 'number' && value > 0]
export const anEnv: Rule = [
  'an object of strings',
  (value) => isRecord(value) && Object.values(value).every((item) => item === undefined || typeof item === 'string'),
]

export function arrayOf(expected: string, test: (item: unknown) => boolean): Rule {
  return [`an array of ${expected}`, (value) => Array.isArray(value) && value.every(test)]
}

export function oneOf(...choices: readonly unknown[]): Rule {
  return [`one of ${choices.map(formatValue).join(', ')}`, (value) => choices.includes(value)]
}

const WORDING: Wording = {
  notAnObject: (value) => `expected an object of options, got ${formatValue(value)}.`,
  unknown: (name, names) => `there is no option '${name}'. The options are: ${names}.`,
  wrong: (name, expected, value) => `'${name}' must be ${expected}, got ${formatValue(value)}.`,
}

/** Rejects an option that is unknown or of the wrong kind. Each may be left out. */
export function checkOptions(where: string, options: unknown, rules: Readonly<Record<string, Rule>>): void {
  checkFields(options, rules, where, WORDING)
}
