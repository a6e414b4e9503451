import { show } from '../../src/base/values.ts'
import { stepsIn } from './nesting.ts'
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
    case 'refusal':
      return [show(step.text), ...unlessEmpty(step.options ?? {})]
    case 'toolCall':
      return [show(step.name), ...(step.raw === undefined ? unlessEmpty(step.args) : [show(step.raw)])]
    case 'reply':
      return step.parts.map(describeStep)
    case 'httpError':
      return [show(step.status), ...unlessEmpty(step.options)]
    case 'disconnect':
    case 'fault.refused':
      return unlessEmpty(step.options)
    case 'stall':
    case 'fault.contextOverflow':
    case 'fault.malformedJson':
    case 'fault.empty':
      return []
    case 'gate':
    case 'fault.unterminated':
    case 'fault.length':
      return stepsIn(step).map(describeStep)
    case 'fault.contentType':
      return [show(step.contentType), ...stepsIn(step).map(describeStep)]
    case 'fault.slow':
      return [show(step.options), describeStep(step.step)]
    case 'fault.mix':
      return [show(step.options), ...step.choices.map(([weight, choice]) => `[${weight}, ${describeStep(choice)}]`)]
    case 'repeat':
      return [describeStep(step.step), ...unlessEmpty(step.options)]
    case 'when':
      return [show(step.match), ...step.steps.map(describeStep)]
  }
}

function unlessEmpty(value: object): string[] {
  return Object.keys(value).length > 0 ? [show(value)] : []
}
