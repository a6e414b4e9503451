// The two forms in which hosts put a question to their user.
import type { Question, QuestionAnswer, QuestionField } from '../../events/types.ts'

interface Choices {
  enum?: string[]
  oneOf?: { const: string }[]
  anyOf?: { const: string }[]
}

/** The parameters of MCP's `elicitation/create`. */
export interface Elicitation {
  message?: string
  url?: string
  requestedSchema?: { properties?: Record<string, Choices & { type?: string; items?: Choices }>; required?: string[] }
}

/** One of those in a call of a host's own question tool. */
export interface ToolQuestion {
  question: string
  options?: { label: string }[] | null
  multiSelect?: boolean
  multiple?: boolean
}

export function fromElicitation(
  server: string | undefined,
  { message = '', url, requestedSchema }: Elicitation,
): Question {
  const fields = Object.entries(requestedSchema?.properties ?? {}).map(([name, schema]): [string, QuestionField] => {
    const { enum: values, oneOf, anyOf } = schema.items ?? schema
    const options = values ?? (oneOf ?? anyOf)?.map((each) => each.const)
    const required = requestedSchema?.required?.includes(name) ?? false
    return [name, { type: schema.type ?? 'string', required, ...(options && { options }) }]
  })
  return { text: message, fields: Object.fromEntries(fields), server, ...(url && { url }) }
}

export function toElicitationResult(fields?: QuestionAnswer): object {
  return fields ? { action: 'accept', content: fields } : { action: 'decline' }
}

/** Each question is a field that is named by its text, which is all that the hosts' tools have in common. */
export function fromQuestionTool(questions: readonly ToolQuestion[]): Question {
  const fields = questions.map(({ question, options, multiSelect, multiple }): [string, QuestionField] => [
    question,
    { type: multiSelect || multiple ? 'array' : 'string', required: true, options: options?.map(({ label }) => label) },
  ])
  return { text: questions.map(({ question }) => question).join('\n'), fields: Object.fromEntries(fields) }
}

/** What the user has chosen or typed for one of those questions. */
export function choicesFor({ question }: ToolQuestion, fields: QuestionAnswer): string[] {
  return [fields[question] ?? []].flat().map(String)
}
