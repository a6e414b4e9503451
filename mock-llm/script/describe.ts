import { show } from '../values.ts'
import type { Step } from './steps.ts'

/** The step as its author would have written it. */
export function describeStep(step: Step): string {
  if (typeof step === 'function') return step.name ? `function ${step.name}` : 'function'
  return `${step.type}(${describeArguments(step).join(', ')})`
}

function describeArguments(step: Exclude<Step, (...args: never[]) => unknown>): string[] {
  switch (step.type) {
    case 'text':
    case 'reasoning':
      return [show(step.text)]
    case 'toolCall':
      return [show(step.name), ...unlessEmpty(step.args)]
    case 'reply':
      return step.parts.map(describeStep)
    case 'httpError':
      return [show(step.status), ...unlessEmpty(step.options)]
    case 'disconnect':
      return unlessEmpty(step.options)
    case 'stall':
      return []
    case 'gate':
      return step.step ? [describeStep(step.step)] : []
    case 'repeat':
      return [describeStep(step.step), ...unlessEmpty(step.options)]
    case 'when':
      return [show(step.match), ...step.steps.map(describeStep)]
  }
}

function unlessEmpty(value: object): string[] {
  return Object.keys(value).length > 0 ? [show(value)] : []
}
