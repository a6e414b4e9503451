// The guarantees as a user lists them: by name, or with the terms that make one weaker.
import { formatValue } from '../../base/format.ts'
import { aBoolean, aDuration, checkOptions, oneOf, type Rule } from '../../base/options.ts'
import { isRecord } from '../../base/values.ts'
import type { Messages } from '../../messages/description.ts'

const NAMES = ['delivery', 'noDuplicates', 'order', 'noPhantoms', 'replies', 'roster'] as const

/** What a plugin promises of its messages. docs/guarantees.md defines each. */
export type Guarantee = (typeof NAMES)[number]

/** A guarantee's name, or a weaker form of one. */
export type GuaranteeOption =
  | Guarantee
  /** Nothing is owed for a message unless its receiver and the helpers stayed up. */
  | { name: 'delivery' | 'replies'; whileUp: boolean }
  /** A roster may be wrong for this many milliseconds after a change. */
  | { name: 'roster'; within: number }

export interface Terms {
  name: Guarantee
  whileUp?: boolean
  within?: number
}

export function toTerms(option: GuaranteeOption | Terms): Terms {
  return typeof option === 'string' ? { name: option } : option
}

export const aGuarantee: Rule = oneOf(...NAMES)

/** Refuses a list of guarantees that cannot be checked with this description. */
export function readGuarantees(guarantees: unknown, messages: Messages | undefined, hint = ''): Terms[] {
  const isKnown = (option: unknown): boolean => aGuarantee[1](isRecord(option) ? option.name : option)
  if (!Array.isArray(guarantees) || guarantees.length === 0 || !guarantees.every(isKnown))
    throw new TypeError(`The guarantees are a list of some of ${NAMES.join(', ')}. Got ${formatValue(guarantees)}.`)
  const all = guarantees.map(toTerms)
  for (const terms of all) {
    const { name } = terms
    checkOptions(`The guarantee '${name}'`, terms, {
      name: aGuarantee,
      ...((name === 'delivery' || name === 'replies') && { whileUp: aBoolean }),
      ...(name === 'roster' && { within: aDuration }),
    })
    if (all.some((other) => other.name === name && formatValue(other) !== formatValue(terms)))
      throw new TypeError(`The guarantee '${name}' is listed in two forms. Keep one.`)
  }
  if (!messages)
    throw new TypeError(
      `Guarantees need the \`messages\` option, which says how the plugin's messages show in events.${hint}`,
    )
  if (all.some(({ name }) => name === 'roster') && typeof messages.roster !== 'function')
    throw new TypeError("The guarantee 'roster' needs `messages.roster`, which reads the names out of a tool's result.")
  return all
}
