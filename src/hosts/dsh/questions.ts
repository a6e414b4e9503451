// Runs inside dsh.
import type { Question, QuestionAnswer } from '../../events/types.ts'
import { choicesFor, fromQuestionTool } from '../kit/questions.ts'
import type { DshContext } from './native.ts'

/** Stands in for the person whom `ask_user_question` asks, unless the web app or a plugin does that already. */
export function provideAnswers(
  ctx: DshContext,
  ask: (question: Question) => Promise<QuestionAnswer | undefined>,
): void {
  const service = ctx.get('userQuestions')
  if (!service || service.provider) return
  service.registerProvider({
    async ask({ questions, agent, signal }) {
      const fields = await new Promise<QuestionAnswer | undefined>((resolve, reject) => {
        signal?.addEventListener('abort', () => reject(new Error('The question was interrupted.')))
        ask({ ...fromQuestionTool(questions), session: agent?.session.id }).then(resolve, reject)
      })
      if (!fields) throw new Error('The user declined to answer.')
      const answers = questions.map((question) => {
        const isOption = (choice: string): boolean => question.options?.some(({ label }) => label === choice) ?? false
        const choices = choicesFor(question, fields)
        return { id: question.id, selected: choices.filter(isOption), custom: choices.find((each) => !isOption(each)) }
      })
      return { answers }
    },
  })
}
