import type { Question, QuestionAnswer } from '../../events/types.ts'
import {
  choicesFor,
  type Elicitation,
  fromElicitation,
  fromQuestionTool,
  type ToolQuestion,
  toElicitationResult,
} from '../kit/questions.ts'
import type { Message } from './server.ts'

/** Reads a request of Codex's as a question, if it is one. */
export function toQuestion({
  method,
  params,
}: Message): { question: Question; answer(fields?: QuestionAnswer): object } | undefined {
  // Codex asks for the approval of an MCP tool in the same way, and marks that.
  if (method === 'mcpServer/elicitation/request' && !params._meta?.codex_approval_kind)
    return { question: fromElicitation(params.serverName, params as Elicitation), answer: toElicitationResult }
  if (method !== 'item/tool/requestUserInput') return undefined
  const { questions } = params as { questions: (ToolQuestion & { id: string })[] }
  return {
    question: fromQuestionTool(questions),
    answer: (fields) => ({
      answers: Object.fromEntries(
        fields ? questions.map((each) => [each.id, { answers: choicesFor(each, fields) }]) : [],
      ),
    }),
  }
}
