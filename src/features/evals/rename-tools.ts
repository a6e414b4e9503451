import type { Answer, Step } from '../../../mock-llm/index.ts'

/** The step, with each tool that it calls under the name that the host has for it. */
export function renameTools<S extends Step>(step: S, rename: (name: string) => string): S {
  const again = <Inner extends Step>(inner: Inner): Inner => renameTools(inner, rename)
  if (typeof step === 'function') return (async (request) => again<Answer>(await step(request))) satisfies Answer as S
  switch (step?.type) {
    case 'toolCall':
      return { ...step, name: rename(step.name) }
    case 'reply':
      return { ...step, parts: step.parts.map(again) }
    case 'when':
      return { ...step, steps: step.steps.map(again) }
    case 'repeat':
      return { ...step, step: again(step.step) }
    default:
      return step
  }
}
