import type { LaunchContext } from '../../core/host.ts'
import type { QuestionField } from '../../events/types.ts'
import { choicesFor, fromQuestionTool, type ToolQuestion } from '../kit/questions.ts'
import type { Server } from './dialect.ts'
import type { Json, NativeEvent } from './native.ts'

type Ask = LaunchContext['ask']

/** Puts the calls of the question tool, and v2's forms, to the test. `mainSession` is for a form of no session. */
export function followQuestions({ eventStream, client }: Server, ask: Ask, mainSession: () => string): void {
  eventStream.listen((event) => {
    if (event.name === 'question.asked') askV1(client, ask, event)
    if (event.name === 'form.created') askV2(client, ask, event, mainSession())
  })
}

function askV1({ request }: Server['client'], ask: Ask, { data, raw }: NativeEvent): void {
  const questions: ToolQuestion[] = data.questions
  const path = (verb: string): string => `/question/${data.id}/${verb}?directory=${encodeURIComponent(raw.directory)}`
  ask({ ...fromQuestionTool(questions), session: data.sessionID, raw }, (fields) =>
    fields
      ? request('POST', path('reply'), { answers: questions.map((each) => choicesFor(each, fields)) })
      : request('POST', path('reject')),
  )
}

function askV2(
  { request }: Server['client'],
  ask: Ask,
  { data: { form }, raw }: NativeEvent,
  mainSession?: string,
): void {
  const { kind, server, message } = form.metadata ?? {}
  const all: Json[] = form.fields
  const isTool = kind === 'question'
  const nameOf = ({ key, description }: Json): string => (isTool ? description : key)
  const toField = ({ type, required, options }: Json): QuestionField => ({
    type: type === 'multiselect' ? 'array' : type,
    required: isTool || required === true,
    ...(options && { options: options.map(({ value }: Json) => value) }),
  })
  const [link] = all.filter(({ url }) => url)
  const inputs = all.filter((field) => field !== link)
  const question = {
    text: isTool ? inputs.map(nameOf).join('\n') : (message ?? form.title),
    fields: Object.fromEntries(inputs.map((field) => [nameOf(field), toField(field)])),
    ...(server && { server }),
    ...(link && { url: link.url }),
    session: form.sessionID === 'global' ? mainSession : form.sessionID,
    raw,
  }
  const path = `/api/session/${form.sessionID}/form/${form.id}`
  ask(question, (fields) => {
    if (!fields) return request('DELETE', path)
    const entries = all.map((field) => {
      const value = field === link ? true : fields[nameOf(field)]
      return [field.key, value !== undefined && field.type === 'multiselect' ? [value].flat() : value]
    })
    return request('POST', `${path}/reply`, { answer: Object.fromEntries(entries) })
  })
}
