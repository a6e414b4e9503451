import { formatValue, quote } from '../../base/format.ts'
import { isRecord } from '../../base/values.ts'
import { findOpen } from '../../events/open-work.ts'
import type { EventInit, Question, QuestionAnswer, TroupeEvent } from '../../events/types.ts'

/** Hands the answer to the host. Without `fields`, the user has declined. */
export type Respond = (fields?: QuestionAnswer) => unknown

/** The questions that one launch has put to its user. */
export class Questions {
  readonly #emit: (event: EventInit) => void
  readonly #open = new Map<string, { session?: string; respond: Respond }>()
  #count = 0

  constructor(emit: (event: EventInit) => void) {
    this.#emit = emit
  }

  /** `policy` is the agent's `permissions`. It never makes an answer up, so 'allow' leaves a question open that needs one. */
  async ask(question: Question, respond: Respond, phase: number, policy: unknown): Promise<void> {
    const id = `question-${phase}-${++this.#count}`
    this.#open.set(id, { session: question.session, respond })
    this.#emit({ type: 'question', id, ...question })
    if (policy === 'deny') await this.#close(id)
    if (policy === 'allow' && !question.url && requiredOf(question).length === 0) await this.#close(id, {})
  }

  /** `events` are those of the agent. */
  answer(events: readonly TroupeEvent[], question: TroupeEvent<'question'>, answer: unknown): Promise<void> {
    if (!this.#open.has(question.id) || !findOpen(events).some(({ seq }) => seq === question.seq))
      throw new Error('answer() takes a question of this agent that is still open.')
    return this.#close(
      question.id,
      answer === 'deny' ? undefined : checkFields(question, answer === 'allow' ? {} : answer),
    )
  }

  async #close(id: string, fields?: QuestionAnswer): Promise<void> {
    const open = this.#open.get(id)
    if (!open) return
    this.#open.delete(id)
    this.#emit({ type: 'question.reply', id, answer: fields ?? 'deny', session: open.session })
    await open.respond(fields)
  }
}

/** For a wait that has run out. */
export function describeQuestion({ agent, text, fields }: TroupeEvent<'question'>): string {
  const example = Object.keys(fields).map((name) => `${/^\w+$/.test(name) ? name : formatValue(name)}: …`)
  return `${agent} asks ${quote(text)}. Call agent.answer(question, { ${example.join(', ')} }), or answer 'deny'.`
}

function checkFields(question: Question, answer: unknown): QuestionAnswer {
  const names = Object.keys(question.fields)
  const known = `Its fields are: ${names.map(formatValue).join(', ') || 'none'}.`
  if (!isRecord(answer))
    throw new TypeError(
      `The answer to a question is an object of fields, or 'deny', got ${formatValue(answer)}. ${known}`,
    )
  const unknown = Object.keys(answer).find((name) => !names.includes(name))
  if (unknown !== undefined) throw new TypeError(`The question has no field ${formatValue(unknown)}. ${known}`)
  const missing = requiredOf(question).find((name) => answer[name] === undefined)
  if (missing !== undefined) throw new TypeError(`The question needs the field ${formatValue(missing)}. ${known}`)
  return answer as QuestionAnswer
}

function requiredOf({ fields }: Question): string[] {
  return Object.keys(fields).filter((name) => fields[name]?.required)
}
