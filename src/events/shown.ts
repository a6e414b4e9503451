// All the text that a request shows its model, and the search in it.
import type { LlmRequest } from '../../mock-llm/index.ts'
import { isRecord } from '../base/values.ts'

const AROUND = 60

export interface Shown {
  /** Such as `the system prompt`. */
  where: string
  text: string
}

export function shownIn({ system, messages, tools }: LlmRequest): Shown[] {
  return [
    { where: 'the system prompt', text: system },
    ...messages.flatMap((message, index) => {
      const calls = message.role === 'assistant' ? (message.toolCalls ?? []) : []
      const texts = [message.text, ...calls.flatMap(({ args }) => stringsIn(args))]
      return texts.map((text) => ({ where: `messages[${index}] (${message.role})`, text }))
    }),
    ...tools.flatMap(({ name, description, parameters }) =>
      [description, ...stringsIn(parameters, 'description')].map((text) => ({ where: `the tool ${name}`, text })),
    ),
  ]
}

/** A line for each place that has the text. */
export function findShown(shown: readonly Shown[], wanted: string | RegExp): string[] {
  const pattern =
    typeof wanted === 'string'
      ? new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'g')
      : new RegExp(wanted, `${wanted.flags.replace(/[gy]/g, '')}g`)
  return shown.flatMap((part) =>
    [...part.text.matchAll(pattern)].map((match) => excerpt(part, match.index, match[0].length)),
  )
}

/** The stretch of text that has the most of the wanted one's runs of three characters, whatever their case. */
export function nearestShown(shown: readonly Shown[], wanted: string | RegExp): string[] {
  const plain = (
    typeof wanted === 'string' ? wanted : wanted.source.replace(/\\[a-z]|[^\p{L}\d -]/giu, '')
  ).toLowerCase()
  const runs = new Set(Array.from({ length: plain.length - 2 }, (_, index) => plain.slice(index, index + 3)))
  let best = { score: 0, line: 'nothing is like it' }
  for (const part of shown) {
    const text = part.text.toLowerCase()
    const isShared = (index: number): number => Number(index >= 0 && runs.has(text.slice(index, index + 3)))
    let [score, top, end] = [0, best.score, 0]
    for (let index = 0; index < text.length; index++) {
      score += isShared(index) - isShared(index - plain.length)
      if (score > top) [top, end] = [score, index + 3]
    }
    if (top > best.score) best = { score: top, line: excerpt(part, Math.max(end - plain.length, 0), plain.length) }
  }
  return [best.line]
}

function excerpt({ where, text }: Shown, index: number, length: number): string {
  const [start, end] = [Math.max(index - AROUND, 0), index + Math.min(length, 4 * AROUND) + AROUND]
  return `${where}: ${start > 0 ? '…' : ''}${JSON.stringify(text.slice(start, end))}${end < text.length ? '…' : ''}`
}

/** The strings at any depth of a value, or only those under one key. */
function stringsIn(value: unknown, only?: string, key?: string): string[] {
  if (typeof value === 'string') return only === undefined || key === only ? [value] : []
  const entries = isRecord(value) || Array.isArray(value) ? Object.entries(value) : []
  return entries.flatMap(([each, inner]) => stringsIn(inner, only, each))
}
