import { reply, text } from '../script/builders.ts'
import type { Answer, MixStep, RefusedStep, SimpleFaultStep, StepFunction, WrapperStep } from '../script/steps.ts'
import {
  type Action,
  type ActionContext,
  type Actions,
  answerActions,
  jsonActions,
  type PlainAnswer,
} from './actions.ts'
import { pace } from './pace.ts'

/** The answer that is left once the functions, gates, mixes and wrapping faults around it have been dealt with. */
export type InnerAnswer = Exclude<Answer, StepFunction | WrapperStep | MixStep | { type: 'gate' }>

/** What a wrapper without a step answers. */
export const FILLER: PlainAnswer = text('This is filler text.')

/** `wrappers` has the outermost first. */
export function actionsWithFaults(
  answer: InnerAnswer,
  wrappers: readonly WrapperStep[],
  context: ActionContext,
): Actions {
  const isCutOff = wrappers.some(({ type }) => type === 'fault.length')
  const actions = innerActions(answer, isCutOff ? { ...context, finish: 'length' } : context)
  return wrappers.reduceRight((inner, wrapper) => wrap(inner, wrapper, context.request.stream), actions)
}

function innerActions(answer: PlainAnswer | SimpleFaultStep | RefusedStep, context: ActionContext): Actions {
  switch (answer.type) {
    case 'fault.contextOverflow': {
      const error = { status: 400, message: '', code: 'context_length_exceeded' }
      return jsonActions(error.status, context.format.renderError(error), 'error')
    }
    case 'fault.refused':
      return [{ type: 'refuse', ms: answer.options.ms ?? 250 }, { type: 'cut' }]
    case 'fault.empty':
      return answerActions(reply(), context)
    case 'fault.malformedJson':
      return answerActions(FILLER, context).map(breakJson)
    default:
      return answerActions(answer, context)
  }
}

function wrap(actions: Actions, wrapper: WrapperStep, isStream: boolean): Actions {
  switch (wrapper.type) {
    case 'fault.length':
      return actions
    case 'fault.slow':
      return pace(actions, wrapper.options, isStream)
    case 'fault.contentType':
      return actions.map((action) =>
        action.type === 'head'
          ? { ...action, headers: { ...action.headers, 'content-type': wrapper.contentType } }
          : action,
      )
    case 'fault.unterminated': {
      // The last write is a stream's closing frames, or else the whole body.
      const index = actions.findLastIndex(({ type }) => type === 'write')
      const body = isStream ? '' : (actions[index] as Action & { type: 'write' }).frames.join('')
      return actions.with(index, { type: 'write', frames: [body.slice(0, body.length / 2).toWellFormed()], parts: [] })
    }
  }
}

/** Leaves the framing whole, so that the client gets as far as parsing. */
function breakJson(action: Action): Action {
  if (action.type !== 'write' || action.parts.length === 0) return action
  return { type: 'write', frames: action.frames.map((frame) => frame.replace(/\}([^}]*)$/, '$1')), parts: [] }
}
