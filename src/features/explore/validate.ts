import { formatValue } from '../../base/format.ts'
import { memberNames } from '../../base/members.ts'
import {
  aBoolean,
  aDuration,
  aFunction,
  arrayOf,
  aString,
  checkOptions,
  isObject,
  oneOf,
  type Rule,
} from '../../base/options.ts'
import { checkGuaranteeNames } from '../guarantees/guarantees.ts'
import { FAULT_STEPS } from './fault-state.ts'
import type { ExploreOptions, FaultKind, Step, System } from './types.ts'

export const DEFAULT_TIMEOUT_MS = 10_000

const FAULTS: readonly FaultKind[] = ['kill', 'stop', 'restart', 'freeze', 'hold']

/** The agents, helpers, faults and operations from which a system's steps are chosen. */
export interface StepChoices {
  agents: readonly string[]
  helpers: readonly string[]
  faults: readonly FaultKind[]
  /** Those that take a peer and a text, and need no ask. */
  operations: readonly string[]
  canReply: boolean
}

const aCount = (least: number): Rule => [
  `a whole number from ${least} up`,
  (value) => Number.isInteger(value) && (value as number) >= least,
]
const mapOf = (expected: string, test: (item: unknown) => boolean): Rule => [
  `an object of ${expected}`,
  (value) => isObject(value) && Object.values(value).every(test),
]

export function checkSystem(system: System): StepChoices {
  checkOptions('The system', system, {
    agents: mapOf("agents' options", isObject),
    messages: ['an object', isObject],
    guarantees: ['an array', Array.isArray],
    operations: mapOf('functions', aFunction[1]),
    setup: aFunction,
    faults: arrayOf(FAULTS.join(', '), oneOf(...FAULTS)[1]),
    helpers: mapOf('strings or RegExps', (value) => aString[1](value) || value instanceof RegExp),
    timeout: aDuration,
    bootTimeout: aDuration,
    baseDir: aString,
    strict: aBoolean,
  })
  checkGuaranteeNames(system.guarantees, system.messages)
  const { agents = {}, helpers = {}, operations = {}, guarantees } = system
  const names = memberNames(operations).filter((name) => typeof operations[name] === 'function')
  const { faults = FAULTS.filter((kind) => kind !== 'freeze' || process.platform !== 'win32') } = system
  const choices = {
    agents: Object.keys(agents),
    helpers: Object.keys(helpers),
    faults,
    operations: names.filter((name) => name !== 'reply' && name !== 'roster'),
    canReply: names.includes('reply'),
  }
  const taken = names.find((name) => FAULT_STEPS.includes(name))
  const twice = choices.helpers.find((name) => choices.agents.includes(name))
  const mistake =
    (twice && `'${twice}' is an agent, so no helper can have that name`) ||
    (choices.agents.length < 2 && 'it needs two agents or more') ||
    (taken && `'${taken}' is a fault, so no operation can have that name`) ||
    (choices.operations.length === 0 && 'it needs an operation that sends something, such as `send`') ||
    (guarantees.includes('roster') && !operations.roster && "the guarantee 'roster' needs the operation `roster`") ||
    (guarantees.includes('replies') &&
      !(operations.ask && operations.reply) &&
      "the guarantee 'replies' needs the operations `ask` and `reply`")
  if (mistake) throw new TypeError(`The system cannot be explored: ${mistake}.`)
  return choices
}

export function checkExploreOptions(options: ExploreOptions): void {
  checkOptions('explore()', options, {
    seed: ['a whole number from 0 to 2147483647', (value) => aCount(0)[1](value) && (value as number) < 2 ** 31],
    budget: aDuration,
    runs: aCount(1),
    steps: aCount(1),
    shrinkBudget: aCount(0),
    replays: aCount(1),
    onProgress: aFunction,
    signal: ['an AbortSignal', (value) => value instanceof AbortSignal],
  })
}

export function checkSteps(steps: readonly Step[], choices: StepChoices): void {
  if (!Array.isArray(steps)) throw new TypeError(`The steps must be an array, got ${formatValue(steps)}.`)
  for (const [index, step] of steps.entries()) {
    const isFault = FAULT_STEPS.includes(step?.do)
    const canHitHelper = ['kill', 'stop', 'freeze', 'thaw'].includes(step?.do)
    checkOptions(`Step ${index + 1}`, step, {
      do: oneOf(...choices.operations, ...(choices.canReply ? ['reply'] : []), ...FAULT_STEPS),
      on: oneOf(...choices.agents, ...(canHitHelper ? choices.helpers : [])),
      peer: oneOf(...choices.agents),
      text: aString,
      ask: aString,
      rush: aBoolean,
    })
    const needed = ['do', 'on', ...(isFault ? [] : ['peer', 'text']), ...(step.do === 'reply' ? ['ask'] : [])]
    const missing = needed.find((key) => Reflect.get(step, key) === undefined)
    if (missing) throw new TypeError(`Step ${index + 1} needs '${missing}'.`)
  }
}
