import type { Rule } from '../../src/base/checks.ts'
import { isRecord, show } from '../../src/base/values.ts'
import type { Path } from './mistake.ts'
import type { Parsed } from './parse.ts'

/** A rule for a value that is taken as it stands, or a function that reads it. */
export type Field = Rule | ((place: Place) => unknown)
export type Fields = Readonly<Record<string, Field>>

// biome-ignore lint/suspicious/noExplicitAny: each value has passed the rule of its field
export type Values = Record<string, any>

/** A value in a parsed file. Its errors name its line, column and path. */
export class Place {
  readonly value: unknown
  readonly #parsed: Parsed
  readonly #path: Path

  constructor(parsed: Parsed, path: Path = []) {
    this.value = path.reduce((value, key) => (value as Values | undefined)?.[key as string], parsed.data)
    this.#parsed = parsed
    this.#path = path
  }

  at(key: string | number): Place {
    return new Place(this.#parsed, [...this.#path, key])
  }

  has(key: string): boolean {
    return isRecord(this.value) && Object.hasOwn(this.value, key)
  }

  read(field: Field): unknown {
    if (typeof field === 'function') return field(this)
    return field[1](this.value) ? this.value : this.refuse(field[0])
  }

  list<Item>(what: string, read: (place: Place) => Item, minLength = 1): Item[] {
    if (!Array.isArray(this.value) || this.value.length < minLength)
      this.refuse(`a list of ${what}${minLength > 0 ? ', at least one' : ''}`)
    return this.value.map((_, index) => read(this.at(index)))
  }

  /** Reads a mapping whose keys the author chooses. */
  record(what: string, field: Field): Values {
    if (!isRecord(this.value)) this.refuse(`a mapping of ${what}`)
    return Object.fromEntries(Object.keys(this.value).map((key) => [key, this.at(key).read(field)]))
  }

  mapping(fields: Fields, required: readonly string[] = []): Values {
    const expected = `a mapping with the keys ${Object.keys(fields).join(', ')}`
    if (!isRecord(this.value)) this.refuse(expected)
    // A misspelt key is also a missing one, and the spelling is the cause.
    const unknown = Object.keys(this.value).find((key) => !Object.hasOwn(fields, key))
    if (unknown !== undefined) this.at(unknown).say(`expected ${expected}, but got the key ${show(unknown)}.`, 'key')
    const wanted = Object.entries(fields).filter(([key]) => this.has(key) || required.includes(key))
    return Object.fromEntries(wanted.map(([key, field]) => [key, this.at(key).read(field)]))
  }

  /** Gives the entry of `choices` that this value names. */
  choose<Choice>(choices: Readonly<Record<string, Choice>>): Choice {
    const found = Object.entries(choices).find(([name]) => name === this.value)
    return found ? found[1] : this.refuse(`one of ${Object.keys(choices).join(', ')}`)
  }

  refuse(expected: string, fix = ''): never {
    const { value } = this
    const spelling = this.#parsed.spelling(this.#path)
    const say = (got: string): never => this.say(`expected ${expected}, but got ${got}. ${fix}`.trimEnd())
    if (value === undefined || (value === null && !spelling)) return say('nothing')
    if (typeof value === 'string') return say(`the string ${show(value)}`)
    if (typeof value === 'object' && value !== null) return say(show(value))
    const written = spelling ?? String(value)
    if (expected.startsWith('a string')) fix = `Put it in quotes: "${written}".`
    return say(typeof value === 'number' ? `the number ${written}` : written)
  }

  say(message: string, at?: 'key'): never {
    return this.#parsed.refuse(this.#path, message, at)
  }
}
