import { formatValue } from '../../base/format.ts'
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
import { BUILT_IN_FAULTS } from './faults/index.ts'
import { Plan } from './plan.ts'
import type { ExploreOptions, Step, System } from './types.ts'

export const DEFAULT_TIMEOUT_MS = 10_000

const FAULTS = Object.keys(BUILT_IN_FAULTS)

const aCount = (least: number): Rule => [
  `a whole number from ${least} up`,
  (value) => Number.isInteger(value) && (value as number) >= least,
]
const mapOf = (expected: string, test: (item: unknown) => boolean): Rule => [
  `an object of ${expected}`,
  (value) => isObject(value) && Object.values(value).every(test),
]

export function checkSystem(system: System): Plan {
  checkOptions('The system', system, {
    agents: mapOf("agents' options", isObject),
    messages: ['an object', isObject],
    guarantees: ['an array', Array.isArray],
    operations: mapOf('functions', aFunction[1]),
    setup: aFunction,
    faults: arrayOf(`${FAULTS.join(', ')} or { name, inject }`, (item) => isObject(item) || oneOf(...FAULTS)[1](item)),
    preconditions: mapOf('functions', aFunction[1]),
    helpers: mapOf('strings or RegExps', (value) => aString[1](value) || value instanceof RegExp),
    files: mapOf('strings or RegExps', (value) => aString[1](value) || value instanceof RegExp),
    timeout: aDuration,
    bootTimeout: aDuration,
    baseDir: aString,
    strict: aBoolean,
  })
  checkGuaranteeNames(system.guarantees, system.messages)
  const plan = new Plan(system)
  const mistake = findNameClash(plan) || findMissingPart(plan) || findUnusableFault(plan)
  if (mistake) throw new TypeError(`The system cannot be explored: ${mistake}.`)
  return plan
}

type Mistake = string | false | undefined

function findNameClash(plan: Plan): Mistake {
  const { agents, helpers, operations, chosenFaults, system } = plan
  const helper = helpers.find((name) => agents.includes(name))
  const operation = operations.find((name) => plan.isFault({ do: name }))
  const fault = system.faults?.find(
    (each, index) =>
      typeof each !== 'string' &&
      ([...FAULTS, ...plan.cures, 'reply'].includes(each.name) || chosenFaults.indexOf(each.name) !== index),
  )
  return (
    (helper && `'${helper}' is an agent, so no helper can have that name`) ||
    (operation && `'${operation}' is a fault, so no operation can have that name`) ||
    (typeof fault === 'object' && `the name '${fault.name}' is taken, so give that fault another`)
  )
}

function findMissingPart(plan: Plan): Mistake {
  const { guarantees, operations = {}, preconditions = {} } = plan.system
  const steps = [...plan.operations, ...(plan.canReply ? ['reply'] : []), ...plan.faults.keys()]
  const unknown = Object.keys(preconditions).find((name) => !steps.includes(name))
  return (
    (plan.agents.length < 2 && 'it needs two agents or more') ||
    (plan.operations.length === 0 && 'it needs an operation that sends something, such as `send`') ||
    (guarantees.includes('roster') && !operations.roster && "the guarantee 'roster' needs the operation `roster`") ||
    (guarantees.includes('replies') &&
      !(operations.ask && operations.reply) &&
      "the guarantee 'replies' needs the operations `ask` and `reply`") ||
    (unknown && `it has a precondition for '${unknown}', which is none of ${steps.join(', ')}`)
  )
}

function findUnusableFault(plan: Plan): Mistake {
  const name = plan.chosenFaults.find((each) => plan.stepsOf(each).length === 0)
  const fault = plan.faults.get(name as string)
  if (!fault) return undefined
  const [on] = plan.targetsOf(fault)
  const reason = on === undefined ? 'it needs `helpers`' : fault.refusal?.(plan.system, on)
  return `the fault '${name}' has nothing to hit${reason ? `: ${reason}` : ''}`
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

export function checkSteps(steps: readonly Step[], plan: Plan): void {
  if (!Array.isArray(steps)) throw new TypeError(`The steps must be an array, got ${formatValue(steps)}.`)
  for (const [index, step] of steps.entries()) {
    const fault = plan.faults.get(step?.do)
    const isCure = plan.cures.includes(step?.do)
    const fields = fault?.fields?.(plan.system) ?? {}
    checkOptions(`Step ${index + 1}`, step, {
      do: oneOf(...plan.operations, ...(plan.canReply ? ['reply'] : []), ...plan.faults.keys(), ...plan.cures),
      on: oneOf(...(fault ? plan.targetsOf(fault) : [...plan.agents, ...(isCure ? plan.helpers : [])])),
      peer: oneOf(...plan.agents),
      text: aString,
      ask: aString,
      rush: aBoolean,
      ...fields,
    })
    const own = fault || isCure ? Object.keys(fields) : ['peer', 'text', ...(step.do === 'reply' ? ['ask'] : [])]
    const missing = ['do', 'on', ...own].find((key) => Reflect.get(step, key) === undefined)
    if (missing) throw new TypeError(`Step ${index + 1} needs '${missing}'.`)
    const reason = fault?.refusal?.(plan.system, step.on)
    if (reason) throw new TypeError(`Step ${index + 1}: '${step.do}' cannot hit ${step.on}: ${reason}.`)
  }
}
