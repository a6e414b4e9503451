import { reply, text } from '../script/builders.ts'
import type { Answer, MixStep, RefusedStep, SimpleFaultStep, StepFunction, WrapperStep } from '../script/steps.ts'
import { pace } from './pace.ts'
import { type Action, type Plan, type PlanContext, planAnswer, planJson, type SettledAnswer } from './plan.ts'

/** An answer with its functions called, its gates passed, its mixes drawn and its wrappers taken off. */
export type InnerAnswer = Exclude<Answer, StepFunction | WrapperStep | MixStep | { type: 'gate' }>

/** What a wrapper without a step answers. */
export const FILLER: SettledAnswer = text('This is filler text.')

/** `wrappers` has the outermost first. */
export function planWithFaults(answer: InnerAnswer, wrappers: readonly WrapperStep[], context: PlanContext): Plan {
  const isCutOff = wrappers.some(({ type }) => type === 'fault.length')
  const plan = planInner(answer, isCutOff ? { ...context, finish: 'length' } : context)
  return wrappers.reduceRight((inner, wrapper) => wrap(inner, wrapper, context.request.stream), plan)
}

function planInner(answer: SettledAnswer | SimpleFaultStep | RefusedStep, context: PlanContext): Plan {
  switch (answer.type) {
    case 'fault.contextOverflow': {
      const error = { status: 400, message: '', code: 'context_length_exceeded' }
      return planJson(error.status, context.format.renderError(error), 'error')
    }
    case 'fault.refused':
      return [{ type: 'refuse', ms: answer.options.ms ?? 250 }, { type: 'cut' }]
    case 'fault.empty':
      return planAnswer(reply(), context)
    case 'fault.malformedJson':
      return planAnswer(FILLER, context).map(breakJson)
    default:
      return planAnswer(answer, context)
  }
}

function wrap(plan: Plan, wrapper: WrapperStep, isStream: boolean): Plan {
  switch (wrapper.type) {
    case 'fault.length':
      return plan
    case 'fault.slow':
      return pace(plan, wrapper.options, isStream)
    case 'fault.contentType':
      return plan.map((action) =>
        action.type === 'head'
          ? { ...action, headers: { ...action.headers, 'content-type': wrapper.contentType } }
          : action,
      )
    case 'fault.unterminated': {
      // The last write is a stream's closing frames, or else the whole body.
      const index = plan.findLastIndex(({ type }) => type === 'write')
      const body = isStream ? '' : (plan[index] as Action & { type: 'write' }).frames.join('')
      return plan.with(index, { type: 'write', frames: [body.slice(0, body.length / 2).toWellFormed()], parts: [] })
    }
  }
}

/** Leaves the framing whole, so that the client gets as far as parsing. */
function breakJson(action: Action): Action {
  if (action.type !== 'write' || action.parts.length === 0) return action
  return { type: 'write', frames: action.frames.map((frame) => frame.replace(/\}([^}]*)$/, '$1')), parts: [] }
}
