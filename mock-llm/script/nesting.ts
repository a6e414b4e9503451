import type { Answer, Content, ReplyPart, Step, WrapperStep } from './steps.ts'

/** The steps that stand directly inside this one. What a function returns is not known yet. */
export function stepsIn(step: Step): readonly Step[] {
  if (typeof step === 'function') return []
  if (step.type === 'reply') return step.parts
  if (step.type === 'when') return step.steps
  if (step.type === 'fault.mix') return step.choices.map(([, choice]) => choice)
  return 'step' in step && step.step !== undefined ? [step.step] : []
}

export function isWrapper(step: Exclude<Answer, (...args: never[]) => unknown>): step is WrapperStep {
  const { type } = step
  return (
    type === 'fault.unterminated' || type === 'fault.length' || type === 'fault.contentType' || type === 'fault.slow'
  )
}

export function isContent(part: ReplyPart): part is Content {
  return part.type === 'text' || part.type === 'reasoning' || part.type === 'toolCall' || part.type === 'refusal'
}
