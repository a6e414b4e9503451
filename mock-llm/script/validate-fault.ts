import { checkFields, refuse } from '../../src/base/checks.ts'
import { show } from '../../src/base/values.ts'
import { stepsIn } from './nesting.ts'
import { OPTIONS, WEIGHT } from './rules.ts'
import type { FaultStep, Step, WrapperStep } from './steps.ts'

type CheckAnswer = (step: unknown, place: string) => void

export const FAULT_CHECKS: {
  [Type in FaultStep['type']]: (step: FaultStep & { type: Type }, place: string, checkAnswer: CheckAnswer) => void
} = {
  'fault.contextOverflow'() {},
  'fault.malformedJson'() {},
  'fault.empty'() {},
  'fault.refused': ({ options }, place) => checkFields(options, OPTIONS['fault.refused'], place),
  'fault.unterminated': checkWrapped,
  'fault.length': checkWrapped,
  'fault.contentType'(step, place, checkAnswer) {
    if (typeof step.contentType !== 'string' || !/^[!-~][ -~]*$/.test(step.contentType)) {
      refuse(place, 'a content type in printable ASCII', show(step.contentType), "Try fault.contentType('text/html').")
    }
    checkWrapped(step, place, checkAnswer)
  },
  'fault.slow'({ options, step }, place, checkAnswer) {
    checkFields(options, OPTIONS['fault.slow'], place)
    if (options.firstTokenMs === undefined && options.tokensPerSecond === undefined) {
      refuse(
        place,
        'firstTokenMs or tokensPerSecond',
        'neither',
        "Write fault.slow({ firstTokenMs: 500 }, text('hi')).",
      )
    }
    checkAnswer(step, `${place}.step`)
  },
  'fault.mix'({ options, choices }, place, checkAnswer) {
    const fix = "Write fault.mix({ seed: 1 }, [3, text('hi')], [1, httpError(500)])."
    checkFields(options, OPTIONS['fault.mix'], place)
    if (options.seed === undefined) refuse(place, 'a seed', 'none', fix)
    if (!Array.isArray(choices) || choices.length === 0) refuse(place, 'at least one [weight, step]', 'none', fix)
    for (const [index, choice] of choices.entries()) {
      const position = `${place}.choices[${index}]`
      if (!Array.isArray(choice) || choice.length !== 2) refuse(position, '[weight, step]', show(choice), fix)
      if (!WEIGHT[1](choice[0])) refuse(position, 'a weight above 0', show(choice[0]), fix)
      checkAnswer(choice[1], `${position}[1]`)
    }
  },
}

const WITHOUT_HEADERS: readonly string[] = ['fault.refused']
const WITHOUT_END: readonly string[] = [
  ...WITHOUT_HEADERS,
  'httpError',
  'disconnect',
  'stall',
  'fault.contextOverflow',
  'fault.malformedJson',
  'fault.unterminated',
]

/** Refuses a fault around a step that it would leave unchanged, since the test would pass without meeting it. */
export function checkEffect(wrapper: WrapperStep, step: Step, place: string): void {
  if (typeof step === 'function' || wrapper.type === 'fault.slow') return
  const unaffected = wrapper.type === 'fault.contentType' ? WITHOUT_HEADERS : WITHOUT_END
  if (unaffected.includes(step.type)) {
    refuse(place, `a step that ${wrapper.type}() can change`, `${step.type}()`, 'Make it a step of its own.')
  }
  for (const inner of stepsIn(step)) checkEffect(wrapper, inner, place)
}

function checkWrapped(
  wrapper: Exclude<WrapperStep, { type: 'fault.slow' }>,
  place: string,
  checkAnswer: CheckAnswer,
): void {
  if (wrapper.step === undefined) return
  checkAnswer(wrapper.step, `${place}.step`)
  checkEffect(wrapper, wrapper.step, `${place}.step`)
}
