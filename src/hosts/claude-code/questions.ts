import type { Question, QuestionAnswer } from '../../events/types.ts'
import {
  choicesFor,
  type Elicitation,
  fromElicitation,
  fromQuestionTool,
  type ToolQuestion,
  toElicitationResult,
} from '../kit/questions.ts'

export interface ControlRequest extends Omit<Elicitation, 'requestedSchema'> {
  subtype: string
  tool_name: string
  input: { questions?: ToolQuestion[] }
  mcp_server_name?: string
  requested_schema?: Elicitation['requestedSchema']
}

/** Reads a request of Claude Code's as a question, if it is one. */
export function toQuestion(
  request: ControlRequest,
): { question: Question; answer(fields?: QuestionAnswer): object } | undefined {
  const { subtype, tool_name: tool, input, mcp_server_name: server, requested_schema: requestedSchema } = request
  if (subtype === 'elicitation') {
    const question = fromElicitation(server?.replace(/^plugin:[^:]*:/, ''), { ...request, requestedSchema })
    return { question, answer: toElicitationResult }
  }
  if (subtype !== 'can_use_tool' || tool !== 'AskUserQuestion') return undefined
  const { questions = [] } = input
  return {
    question: fromQuestionTool(questions),
    answer(fields) {
      if (!fields) return { behavior: 'deny', message: 'The user declined to answer.' }
      const answers = Object.fromEntries(questions.map((each) => [each.question, choicesFor(each, fields).join(', ')]))
      return { behavior: 'allow', updatedInput: { ...input, answers } }
    },
  }
}
