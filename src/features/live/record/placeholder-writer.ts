import type { LlmMessage } from '../../../../mock-llm/index.ts'
import type { CapturedValue, TroupeValue } from '../../../../mock-llm/internal.ts'
import { mapLeaves } from '../../../base/values.ts'
import type { Redactor } from '../../../sandbox/redact.ts'
import { captureOf, findIds, isId, literal, WORD } from './ids.ts'

/** Text that a replay's troupe supplies. `before` is what has to follow it, as a pattern. */
export type KnownValues = readonly (readonly [text: string, source: TroupeValue, before?: string])[]

/** Rewrites replies so that they hold nothing of one run or machine, and collects the placeholders that this takes. */
export class PlaceholderWriter {
  readonly placeholders: Record<string, TroupeValue | CapturedValue> = {}
  readonly #known: KnownValues
  readonly #redactor: Redactor
  readonly #written: string

  /** `written` is all that the model wrote. No placeholder gets a name that stands in braces there. */
  constructor(known: KnownValues, redactor: Redactor, written: string) {
    this.#known = known.toSorted(([a], [b]) => b.length - a.length)
    this.#redactor = redactor
    this.#written = written
  }

  /** `messages` is what the model had been shown. */
  data(value: unknown, messages: readonly LlmMessage[]): unknown {
    const ids = findIds(messages)
    const capture = (id: string): CapturedValue =>
      captureOf(id, ids.get(id) as LlmMessage, messages, (text) => this.#redactor.text(text))
    const json = JSON.stringify(value)
    const used = [...ids.keys()].filter((id) => json.includes(id)).sort((a, b) => b.length - a.length)
    const varying = this.#splitter(used.map((id) => `(?<![A-Za-z\\d])${id}(?![A-Za-z\\d])`))
    return mapLeaves(value, (leaf, key) => {
      if (typeof leaf === 'number' && ids.has(String(leaf))) return this.use({ ...capture(String(leaf)), number: true })
      if (typeof leaf !== 'string') return leaf
      const pieces = leaf.split(varying)
      // A secret that was torn at a placeholder would no longer be recognised.
      const isWhole = (piece: string): boolean =>
        piece.length < 4 || this.#redactor.text(leaf).includes(this.#redactor.text(piece))
      return pieces
        .map((piece, at) => {
          if (at % 2 === 1) return this.use(this.#known.find(([text]) => text === piece)?.[1] ?? capture(piece))
          return isWhole(piece) ? Object.values(JSON.parse(this.#redactor.json({ [key]: piece })))[0] : '***'
        })
        .join('')
    })
  }

  /** A pattern of a script file that finds this text in any run. */
  pattern(text: string): string | { regex: string; flags: string } {
    const ANY = '\0'
    const fixed = this.#redactor
      .text(text)
      .replace(this.#splitter(['<(?:home|project|tmp|node|cache)>', '\\*{3}', '~(?=/)']), ANY)
      .replace(WORD, (word) => (isId(word) ? ANY : word))
    if (fixed === text) return text
    return { regex: fixed.split(/\0+/).filter(Boolean).map(literal).join('.*'), flags: 's' }
  }

  /** Gives `{{name}}`. */
  use(source: TroupeValue | CapturedValue): string {
    const [taken] =
      Object.entries(this.placeholders).find(([, other]) => JSON.stringify(other) === JSON.stringify(source)) ?? []
    if (taken) return `{{${taken}}}`
    const stem = 'regex' in source ? 'id' : [source.agent?.replace(/\W/g, '_'), source.from].filter(Boolean).join('_')
    let name = stem
    for (let count = 2; name in this.placeholders || this.#written.includes(`{{${name}}}`); count++)
      name = `${stem}${count}`
    this.placeholders[name] = source
    return `{{${name}}}`
  }

  #splitter(more: readonly string[]): RegExp {
    const known = this.#known.map(([text, , before]) => literal(text) + (before ? `(?=${before})` : '(?![\\w-])'))
    return new RegExp(`(${[...known, ...more].join('|') || '(?!)'})`, 'g')
  }
}
